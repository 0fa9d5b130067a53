import { placeNamed } from "../api.js";
import { typed } from "../bus.js";
import { bars, columns } from "../charts.js";
import { h } from "../dom.js";
import { count, day, number, percent } from "../format.js";
import { command, empty, firstFew, heading, table } from "../parts.js";
import { ruleLink } from "../rule.js";

const NEVER_SHOWN = 12;
const DAILY = {
  contexts: "Contexts",
  deliveries: "Deliveries",
  edits: "Edits",
  holds: "Held",
  blocks: "Blocked",
  tokens_sent: "Tokens",
};

export default {
  title: "Usage",
  key: "u",
  icon: "M3 13V8M8 13V3M13 13V6",
  needsFiles: true,
  load,
  render: (stats, { place }) => [
    heading(
      "Usage",
      stats.since ? `What Lore has done for agents since ${day(stats.since)}.` : "What Lore has done for agents.",
    ),
    stats.since ? report(stats, place) : unused(),
  ],
};

/** A personal rule can be among the most sent, and its link leads elsewhere. */
async function load({ place }) {
  const personal = placeNamed("");
  const [stats, { rules }] = await Promise.all([place.get("/stats"), personal.get("/rules", { limit: 1000 })]);
  const placed = (rule) => ({ ...rule, place: rules.some(({ id }) => id === rule.id) ? personal : place });
  return { ...stats, most_sent: stats.most_sent.map(placed) };
}

const unused = () =>
  empty(
    "No agent has asked for rules yet",
    "Counts appear once one works here. To check that yours is connected:",
    command(`${typed("install")} --doctor`),
  );

const panel = (title, ...children) => h("section.card", h("h2", title), children);
const tile = (value, label) => h("div.card.figure", h("b", number(value)), label);

const report = (stats, place) => [
  h(
    "div.tiles",
    tile(stats.deliveries, `deliveries to ${count(stats.contexts, "context")}`),
    tile(stats.tokens_sent, "tokens sent"),
    tile(stats.holds, `edits held, ${percent(stats.held_share)} of ${number(stats.edits)}`),
    tile(stats.blocks, "calls blocked by a check"),
  ),
  stats.days.length > 0 &&
    h(
      "div.pair",
      panel("Deliveries a day", columns(stats.days, "deliveries", "deliveries")),
      panel("Tokens a day", columns(stats.days, "tokens_sent", "tokens")),
    ),
  h(
    "div.pair",
    panel("Most sent", mostSent(stats)),
    h(
      "div.stack",
      panel("Tokens, beside instruction files", comparison(stats)),
      panel("Never sent", neverSent(stats, place)),
    ),
  ),
  h("details", h("summary", "The days as a table"), dayTable(stats.days)),
];

function comparison({ tokens_sent: sent, tokens_flat: flat, tokens_per_glob: perGlob }) {
  const verdict =
    sent < flat
      ? `Lore sent ${percent(1 - sent / flat)} fewer than one file would.`
      : "With this few rules, one file costs no more than Lore.";
  return [
    bars([
      { label: "Lore", value: sent },
      { label: "A file for each set of globs", value: perGlob, tone: "plain" },
      { label: "One file of all rules", value: flat, tone: "plain" },
    ]),
    h("p.hint", `${verdict} Tool definitions and retried edits are not counted.`),
  ];
}

const mostSent = ({ most_sent: rules }) =>
  rules.length
    ? bars(rules.map((rule) => ({ label: ruleLink(rule.place, rule), value: rule.times })))
    : h("p.quiet", "None yet.");

const neverSent = ({ never_sent: rules }, place) =>
  rules.length
    ? h(
        "ul.line.chips",
        firstFew(rules, NEVER_SHOWN, (rule) => h("li.chip", ruleLink(place, rule))),
      )
    : h("p.quiet", "Every active rule has been sent.");

const dayTable = (days) =>
  table(
    ["Day", ...Object.values(DAILY)],
    days.toReversed().map((one) => [one.day, ...Object.keys(DAILY).map((name) => number(one[name]))]),
  );
