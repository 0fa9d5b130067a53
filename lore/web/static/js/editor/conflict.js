// The rule changed while it was being edited. Both versions are shown, and the person picks field by field.

import { dialogBody, dialogFooter, openDialog } from "../dialog.js";
import { wordDiff } from "../diff.js";
import { h } from "../dom.js";
import { FIELDS, asText } from "../format.js";
import { button } from "../parts.js";
import { same } from "./form.js";

export const KEEP_BOTH = Symbol("keep both");

/** `edits` are the fields the person changed in `base`. Resolves to the changes to make to `theirs`, KEEP_BOTH or nothing. */
export function resolveConflict(base, edits, theirs) {
  const mine = { ...base, ...edits };
  const differing = Object.keys(FIELDS).filter((name) => !same(mine[name], theirs[name]));
  const option = (name, side, title, value, checked) =>
    h(
      "label.version",
      h("span.check", h("input", { type: "radio", name, value: side, checked }), title),
      h("span.value", asText(value) ? wordDiff(base[name], value, "del") : h("span.quiet", "Empty")),
    );
  const choice = (name) =>
    h(
      "fieldset",
      h(
        "legend",
        FIELDS[name],
        name in edits && !same(base[name], theirs[name]) && h("span.badge.warn", "changed in both"),
      ),
      h(
        "div.pair",
        option(name, "mine", "Yours", mine[name], name in edits),
        option(name, "theirs", "Saved meanwhile", theirs[name], !(name in edits)),
      ),
    );
  const form = h("form.stack", differing.map(choice));
  const chosen = () =>
    Object.fromEntries(
      differing.filter((name) => form.elements[name].value === "mine").map((name) => [name, mine[name]]),
    );
  const content = (close) => [
    dialogBody(
      h("p.quiet", "Nothing has been overwritten. Choose what to keep; the saved version stays in the history."),
      form,
    ),
    dialogFooter(
      button("Back to my edit", () => close(), { autofocus: true }),
      button("Keep both rules", () => close(KEEP_BOTH)),
      button("Save these choices", () => close(chosen()), { tone: "primary" }),
    ),
  ];
  return openDialog("This rule changed while you were editing", content, { size: "medium" });
}
