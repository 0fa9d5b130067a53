import { orNull, rulePath } from "../api.js";
import { undo } from "../changes.js";
import { differences } from "../diff.js";
import { h } from "../dom.js";
import { count } from "../format.js";
import { badge, button, empty, heading, loadPage, pager, prose, section, time } from "../parts.js";
import { href, offsetOf } from "../route.js";
import { chain } from "../rule.js";

const PAGE = 50;
const OPEN_ENTRIES = 3;
const REPLACED = 8;
const WHO = { user: "You", agent: "An agent", team: "The team" };
const DID = {
  add: "added",
  approve: "approved",
  delete: "deleted",
  edit: "edited",
  flag: "flagged",
  propose: "proposed",
  reject: "rejected",
  "hand edit": "edited rules.json",
  sync: "changed its rules",
  undo: "undid a change",
};

export default {
  title: "History",
  key: "h",
  icon: "M8 2a6 6 0 100 12A6 6 0 008 2zM8 5v3.2l2 1.3",
  load,
  render,
};

async function load({ place, query }) {
  const page = await loadPage((range) => place.get("/history", { id: query.id, ...range }), offsetOf(query), PAGE);
  const deleted = !page.offset && page.entries[0]?.effect === "deleted";
  const about = query.id
    ? !deleted && (await place.get(rulePath(query.id)).catch(orNull))
    : await place.get("/rules", { status: "superseded", sort: "updated", limit: REPLACED });
  return { page, rule: about?.rule, links: about?.chain ?? [], replaced: about?.rules ?? [] };
}

function render({ page, rule, links, replaced }, { place, query }) {
  const link = ({ id, label }) => h("a", { href: href(place, "history", { id }) }, prose(label));
  const lead = query.id
    ? ["Changes to “", prose(page.entries[0]?.label ?? query.id), "”."]
    : "Every change, newest first.";
  const changes = byChange(page.entries).map((entries) => change(place, entries, link));
  return [
    heading(
      "History",
      lead,
      rule && h("a.button", { href: href(place, "rules", { id: rule.id }) }, "Open the rule"),
      query.id && h("a.button", { href: href(place, "history") }, "All changes"),
    ),
    page.total
      ? h(
          "div.with-aside",
          h("div.stack", changes, pager(page)),
          links.length > 0 && section("Supersession chain", chain(links, rule.id, link)),
          replaced.length > 0 &&
            section(
              "Superseded lately",
              h("p.hint", "Open one to see what took its place."),
              h(
                "ul.bullets",
                replaced.map((old) => h("li", link({ id: old.id, label: old.text }))),
              ),
            ),
        )
      : empty("No changes yet", "Whatever you, an agent or the team do to a rule is listed here, and can be undone."),
  ];
}

function byChange(entries) {
  const changes = new Map();
  for (const entry of entries) changes.set(entry.change, [...(changes.get(entry.change) ?? []), entry]);
  return [...changes.values()];
}

function change(place, entries, link) {
  const [first] = entries;
  const rest = entries.slice(OPEN_ENTRIES);
  const title = `${WHO[first.by] ?? first.by} ${DID[first.action] ?? `ran ${first.action}`}`;
  return h(
    "article.card.change",
    { "data-key": first.change, "data-item": true, tabindex: -1, "aria-label": title },
    h(
      "header",
      h("div.line", h("h2", title), h("span.hint", time(first.time)), first.undone && badge("undone")),
      !first.undone &&
        button("Undo", () => undo(place, first.change), {
          tone: "quiet",
          "aria-label": `Undo ${first.action} of ${first.label}`,
        }),
    ),
    entries.slice(0, OPEN_ENTRIES).map((one) => entry(one, link)),
    rest.length > 0 &&
      h(
        "details",
        h("summary", `${count(rest.length, "more rule")} on this page`),
        h(
          "div.stack",
          rest.map((one) => entry(one, link)),
        ),
      ),
  );
}

function entry(one, link) {
  const title = [
    link(one),
    " ",
    one.effect !== "changed" && badge(one.effect, one.effect === "added" ? "good" : "bad"),
  ];
  if (one.effect === "changed") return h("div.entry", h("p", title), differences(one.differences));
  const { before, after } = one.differences.find(({ field }) => field === "text") ?? {};
  const text = after ?? before ?? one.label;
  return h(
    "div.entry",
    h("p", title),
    h("details", h("summary", text === one.label ? "Fields" : prose(text)), differences(one.differences)),
  );
}
