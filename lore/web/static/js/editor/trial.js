// Beside the editor: what the draft would do, tried on the repository as it is typed.

import { debounce, h, patch } from "../dom.js";
import { capital, count, number } from "../format.js";
import { field, notice, prose } from "../parts.js";
import { marked } from "../rule.js";

const FILES_SHOWN = 6;
const PATTERNS = { forbid: "The pattern", forbid_command: "The command pattern" };

/** Gives the panel, and a function to call when `draft()` has changed. */
export function trialPanel(place, id, draft) {
  const [findings, hits] = [h("div.stack", { "aria-live": "polite" }), h("div.stack", { "aria-live": "polite" })];
  const sample = h("textarea.mono", { name: "sample", rows: 2, spellcheck: "false" });
  const tester = h(
    "div.stack",
    { hidden: true },
    field("Try the pattern on", sample, "Lines of code, or a command."),
    hits,
  );
  let latest;
  const check = async () => {
    const rule = draft();
    tester.hidden = !rule.forbid && !rule.forbid_command;
    const mine = (latest = place.post("/check", { rule, id, sample: sample.value }).catch((error) => ({ error })));
    const reply = await mine;
    if (mine !== latest) return;
    patch(findings, reply.error ? h("p.quiet", `Not checked. ${reply.error.message}`) : verdict(place, rule, reply));
    patch(hits, patternHits(reply, sample.value));
  };
  const recheck = debounce(check, 250);
  sample.addEventListener("input", recheck);
  check();
  return { element: h("aside.trial.stack", { "aria-label": "What this rule would do" }, findings, tester), recheck };
}

function verdict(place, rule, check) {
  const quoted = (other) => h("p", prose(other.text));
  return [
    rule.text.trim() && check.refusals.map((refusal) => notice("bad", prose(refusal))),
    check.concerns.length > 0 &&
      notice("warn", h("strong", capital(check.concerns.join("; "))), flaggedWords(check.marks)),
    check.contradicts.map((other) => notice("warn", h("strong", `May contradict ${other.id}`), quoted(other))),
    check.repeats &&
      notice("", h("strong", `Repeats ${check.repeats.id}, which is ${check.repeats.status}`), quoted(check.repeats)),
    h("h3", "Where it applies"),
    place.personal ? h("p.quiet", "In every project, wherever its paths match.") : matchedFiles(rule, check.files),
    rule.text.trim() && check.ok && h("p.hint", `Costs about ${count(check.tokens, "token")} when sent.`),
  ];
}

const flaggedWords = (marks) => Object.values(marks).map((pieces) => h("p", marked(pieces)));

function matchedFiles(rule, { total, count: matched, paths }) {
  if (!rule.paths.length) return h("p.quiet", `Everywhere: all ${count(total, "file")}. Add paths to narrow it.`);
  if (!matched) return notice("warn", `No file matches, of ${number(total)}. Globs start at the repository's root.`);
  const list = (some) =>
    h(
      "ul.files",
      some.map((path) => h("li", path)),
    );
  const rest = paths.slice(FILES_SHOWN);
  return [
    h("p", `Matches ${number(matched)} of ${count(total, "file")}`),
    list(paths.slice(0, FILES_SHOWN)),
    rest.length > 0 && h("details", h("summary", `The next ${rest.length}`), list(rest)),
  ];
}

function patternHits(check, sample) {
  const tried = Object.keys(PATTERNS).filter((name) => check[name]);
  const onSample = (name) => {
    const found = check[name].sample;
    const outcome = found.length ? `blocks ${count(found.length, "line")}` : "lets this through";
    return notice(found.length ? "warn" : "good", h("strong", `${PATTERNS[name]} ${outcome}`), hitList(found));
  };
  return [
    sample.trim() && tried.map(onSample),
    check.forbid && [
      h("h3", "In the code today"),
      h("p.quiet", `${count(check.forbid.count, "line matches", "lines match")}. Only added lines are blocked.`),
      hitList(check.forbid.files),
    ],
    tried.some((name) => !check[name].complete) && notice("warn", "Time ran out, so there may be more matches."),
  ];
}

const hitList = (hits) =>
  hits.length > 0 &&
  h(
    "ul.hits",
    hits
      .slice(0, FILES_SHOWN)
      .map(({ path, number, line }) =>
        h("li", h("span.quiet", path ? `${path}:${number}` : `Line ${number}`), h("span", line.trim())),
      ),
  );
