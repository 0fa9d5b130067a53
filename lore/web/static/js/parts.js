// The small pieces that every view is made of.

import { update } from "./bus.js";
import { h } from "./dom.js";
import { focusFirstItem } from "./focus.js";
import { ago, count, number } from "./format.js";

/** `tone` is primary, danger or quiet. `key` is its shortcut, which keys.js finds by the attribute. */
export function button(label, action, { tone = "", key, ...attributes } = {}) {
  // The second half of a double click would land on whatever moved up to take this button's place.
  const onclick = (event) => void (event.detail < 2 && action(event));
  const identity = label.replace(/[\d,]/g, "");
  return h(
    `button.button.${tone}`,
    { type: "button", onclick, "aria-keyshortcuts": key, "data-key": identity, ...attributes },
    label,
  );
}

export const badge = (text, tone = "", title) => h(`span.badge.${tone}`, { title }, text);
export const time = (iso) => iso && h("time", { datetime: iso, title: new Date(iso).toLocaleString() }, ago(iso));
export const actions = (...buttons) => h("div.actions", buttons);
export const command = (text) => h("pre.command", text);
export const notice = (tone, ...children) => h(`div.notice.${tone}`, children);
export const section = (title, ...children) => h("section.section", { "data-key": title }, h("h2", title), children);

export const heading = (title, lead, ...buttons) =>
  h("header.heading", h("div", h("h1", { tabindex: -1 }, title), h("p.quiet", lead)), actions(buttons));

export const empty = (title, advice, ...rest) => h("div.empty", h("h2", title), h("p.quiet", advice), rest);

/** Text with its `backticks` set as code. */
export const prose = (text) => text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? h("code", part) : part));

/** A labelled control. The hint describes it, and is no part of its name. */
export function field(label, control, hint) {
  control.id ||= `field-${control.name}`;
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  return h(
    "div.field",
    { "data-key": control.id },
    h("label", { for: control.id }, label),
    control,
    hint && h("p.hint", { id: `${control.id}-hint` }, hint),
  );
}

/** `options` are [value, label] pairs. */
export const select = (attributes, options, chosen) =>
  h(
    "select",
    attributes,
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

export const checkbox = (label, attributes) => h("label.check", h("input", { type: "checkbox", ...attributes }), label);

export function pager({ offset, total, size }) {
  if (total <= size && !offset) return null;
  const turn = async (to) => {
    await update({ offset: to, id: "", picked: [] }, { step: true });
    focusFirstItem();
  };
  return h(
    "nav.pager",
    { "aria-label": "Pages" },
    h("span.quiet", `${number(offset + 1)}–${number(Math.min(offset + size, total))} of ${number(total)}`),
    button("Previous", () => turn(Math.max(0, offset - size)), { disabled: !offset, key: "[" }),
    button("Next", () => turn(offset + size), { disabled: offset + size >= total, key: "]" }),
  );
}

/** Load a page, or the last one if the list has shrunk to less than the offset. */
export async function loadPage(load, offset, size) {
  const page = await load({ offset, limit: size });
  const last = Math.max(0, Math.ceil(page.total / size) - 1) * size;
  return { ...(offset && offset >= page.total ? await load({ offset: last, limit: size }) : page), size };
}

/** The first few of many, as list items. */
export const firstFew = (all, most, item) => [
  all.slice(0, most).map(item),
  all.length > most && h("li.quiet", `and ${count(all.length - most, "other")}`),
];

/** One page of a list that is all here. */
export function pageOf(all, offset, size) {
  const start = offset < all.length ? offset : 0;
  return { offset: start, total: all.length, size, shown: all.slice(start, start + size) };
}

export const table = (columns, rows) =>
  h(
    "table",
    h(
      "thead",
      h(
        "tr",
        columns.map((name) => h("th", { scope: "col" }, name)),
      ),
    ),
    h(
      "tbody",
      rows.map((cells) =>
        h(
          "tr",
          cells.map((cell) => h("td", cell)),
        ),
      ),
    ),
  );
