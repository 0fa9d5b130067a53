import { rulePath } from "../api.js";
import { app } from "../bus.js";
import { perform, remove } from "../changes.js";
import { h } from "../dom.js";
import { editRule } from "../editor/editor.js";
import { capital, count, number } from "../format.js";
import { actions, badge, button, empty, firstFew, heading, notice, pageOf, pager, prose } from "../parts.js";
import { offsetOf } from "../route.js";
import { ruleLink } from "../rule.js";
import { toast } from "../toast.js";

const PAGE = 25;
const RULES_SHOWN = 5;

export default {
  title: "Tidy",
  key: "t",
  icon: "M7 2l1.4 4.1L12.5 7.5 8.4 8.9 7 13 5.6 8.9 1.5 7.5l4.1-1.4zM13 11v3M11.5 12.5h3",
  load: ({ place }) => place.get("/tidy"),
  loadsWhole: true,
  render,
};

function render({ findings, uncompared }, { place, query }) {
  const safe = findings.filter((finding) => finding.safe).length;
  const page = pageOf(findings, offsetOf(query), PAGE);
  const retire = () => perform(place, "/tidy", {}, (reply) => `Retired ${count(reply.findings.length, "rule")}`);
  return [
    heading(
      "Tidy",
      findings.length
        ? `${count(findings.length, "finding")}, the most pressing first.`
        : "Rules that have gone stale.",
      safe > 0 && button(`Retire ${number(safe)} safe`, retire, { tone: "primary" }),
    ),
    uncompared > 0 && stillToCompare(place, uncompared),
    !findings.length &&
      !uncompared &&
      empty("All tidy", "No active rule has expired, repeats or contradicts another, or names something that is gone."),
    h(
      "div.stack",
      page.shown.map((finding) => card(place, finding)),
    ),
    pager(page),
  ];
}

function stillToCompare(place, uncompared) {
  const finish = () => {
    toast("Comparing. The findings will appear here.");
    place.get("/tidy", { complete: true }).then(
      () => app.refresh(),
      (error) => toast(error.message, { failed: true }),
    );
  };
  return notice(
    "",
    h(
      "p",
      `Not yet searched for contradictions: ${count(uncompared, "rule")}. With thousands, that can take a minute.`,
    ),
    button("Search them now", finish),
  );
}

function card(place, { kind, rules, evidence, advice, safe }) {
  const edit = ({ id }) =>
    place.get(rulePath(id)).then(
      ({ rule }) => editRule(place, rule),
      (error) => toast(error.message, { failed: true }),
    );
  const line = (rule, index) =>
    h(
      "li",
      { "data-key": rule.id },
      ruleLink(place, rule),
      actions(
        button("Edit", () => edit(rule), { tone: "quiet", key: !index && "e", "aria-label": `Edit ${rule.label}` }),
        button("Delete", () => remove(place, [rule]), {
          tone: "quiet",
          key: !index && "d",
          "aria-label": `Delete ${rule.label}`,
        }),
      ),
    );
  return h(
    "article.card.finding",
    { "data-key": `${kind} ${rules[0]?.id}`, "data-item": true, tabindex: -1, "aria-label": kind },
    h("div.line", h("h2", capital(kind)), safe && badge("safe to retire", "good"), h("span.hint", prose(advice))),
    h("ul", firstFew(rules, RULES_SHOWN, line)),
    evidence && h("figure.evidence", h("blockquote", prose(evidence))),
  );
}
