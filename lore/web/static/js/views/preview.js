import { placeNamed } from "../api.js";
import { update } from "../bus.js";
import { debounce, h } from "../dom.js";
import { capital, count, number } from "../format.js";
import { badge, button, empty, field, heading, notice } from "../parts.js";
import { hrefWith } from "../route.js";
import { ruleLink } from "../rule.js";
import { toast } from "../toast.js";

const VERDICTS = 100;
let code = ""; // too long for the address, and no business of the browser's history

export default {
  title: "Preview",
  key: "p",
  icon: "M1.5 8s2.5-4.5 6.5-4.5S14.5 8 14.5 8 12 12.5 8 12.5 1.5 8 1.5 8zM8 6.2a1.8 1.8 0 100 3.6 1.8 1.8 0 000-3.6z",
  load,
  render: ({ files, preview, error }, route) => [
    heading("Preview", "What an agent would be told before it edits. Nothing is recorded."),
    form(files, route),
    error && notice("bad", error.message),
    preview ? outcome(preview, route.place) : !error && suggestions(files),
  ],
};

async function load({ place, query: { path = "", task = "", limit } }) {
  const asked = { paths: [path.trim()].filter(Boolean), task, content: code, limit: Number(limit) || VERDICTS };
  // A path that is refused halfway through typing it must not take the form away.
  const refused = (error) => (error.status === 400 ? { error } : Promise.reject(error));
  const [{ files }, result] = await Promise.all([
    place.get("/files", { q: path.trim(), limit: path ? 12 : 200 }),
    (path + task + code).trim() && place.post("/preview", asked).then((preview) => ({ preview }), refused),
  ]);
  return { files, ...result };
}

const askSoon = debounce((form) => {
  if (!form.isConnected) return;
  code = form.elements.content.value;
  update({ path: form.elements.path.value, task: form.elements.task.value, limit: "" });
});

function form(files, { query }) {
  const path = {
    name: "path",
    value: query.path,
    list: "files",
    placeholder: "src/api/orders.py",
    spellcheck: "false",
  };
  return h(
    "form.stack",
    { "data-mirrors-address": true, autocomplete: "off", oninput: ({ target }) => askSoon(target.form) },
    h(
      "div.pair",
      field("Path", h("input.mono", { ...path, "aria-keyshortcuts": "/" })),
      field("Task", h("input", { name: "task", value: query.task, placeholder: "What the agent was asked to do" })),
    ),
    h(
      "datalist",
      { id: "files" },
      files.slice(0, 12).map((value) => h("option", { value })),
    ),
    h(
      "details",
      { open: Boolean(code) },
      h("summary", "Add the code being written"),
      field("Code", h("textarea.mono", { name: "content", rows: 4, spellcheck: "false" }, code)),
    ),
  );
}

/** One file from each of a few folders. */
function suggestions(files) {
  const nested = files.filter((path) => path.includes("/") && !path.startsWith("."));
  const byFolder = new Map((nested.length ? nested : files).map((path) => [path.replace(/[^/]*$/, ""), path]));
  const links = [...byFolder.values()].slice(0, 5).map((path) => h("a.chip.mono", { href: hrefWith({ path }) }, path));
  return empty("Type a path, a task or both", "The file need not exist yet.", h("div.line", links));
}

function outcome({ text, tokens, budget, more, total, sent, verdicts }, place) {
  const copy = () =>
    navigator.clipboard.writeText(text).then(
      () => toast("Copied"),
      () => toast("The browser did not allow copying."),
    );
  const group = (title, some) => some.length > 0 && [h("h2.group", title), verdictList(place, some)];
  const showMore = () => update({ limit: verdicts.length + VERDICTS });
  return h(
    "div.pair.outcome",
    h(
      "section.stack",
      h("h2.group", "What the agent reads"),
      h(
        "div.card",
        h(
          "header",
          h(
            "p",
            { role: "status" },
            h("b", count(tokens, "token")),
            h("span.quiet", ` · ${number(sent)} of ${count(total, "rule")}`),
          ),
          text && button("Copy", copy, { tone: "quiet" }),
        ),
        text
          ? h(
              "pre.delivery",
              text.split(/^/m).map((line) => h("span", line)),
            )
          : h("p.quiet", "Nothing. No rule applies here."),
        more && notice("", "That is all that fits in one delivery. The rest follows in the next."),
        h("p.hint", `Triggered rules share a budget of ${count(budget, "token")}.`),
      ),
    ),
    h(
      "section.stack",
      group(
        "Sent",
        verdicts.filter((verdict) => verdict.sent),
      ),
      group(
        "Left out",
        verdicts.filter((verdict) => !verdict.sent),
      ),
      verdicts.length < total && button(`Show more of the other ${number(total - verdicts.length)}`, showMore),
    ),
  );
}

const verdictList = (place, verdicts) =>
  h(
    "ul.rows",
    verdicts.map(({ rule, personal, sent, why, score, reasons, tokens }) =>
      h(
        `li.verdict.${sent ? "sent" : ""}`,
        { "data-key": rule.id },
        h(
          "div.line",
          ruleLink(personal ? placeNamed("") : place, rule),
          personal && badge("personal"),
          sent && h("span.hint.end", count(tokens, "token")),
        ),
        h("p.hint", capital(why), why === "out of scope" && [": ", h("span.mono", rule.paths.join(" "))]),
        reasons.length > 0 && h("p.hint", [`Score ${score.toFixed(2)}`, ...reasons].join(" · ")),
      ),
    ),
  );
