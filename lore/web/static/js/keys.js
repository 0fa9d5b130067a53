// Keyboard shortcuts. A key presses the control that names it in `aria-keyshortcuts`, so it does just what a click does.

import { undoLast } from "./changes.js";
import { inform } from "./dialog.js";
import { h } from "./dom.js";
import { currentItem, items, rowOf } from "./focus.js";
import { checkbox } from "./parts.js";

const OFF = "lore.shortcuts-off";
const TYPING = "input:not([type=checkbox]), textarea, select";
const CHORD_MS = 1500;
const HELP = {
  "In a list": [
    ["j k", "Next, previous"],
    ["[ ]", "Turn the page"],
    ["a", "Approve"],
    ["r", "Reject"],
    ["e", "Edit"],
    ["d", "Delete"],
    ["x", "Select"],
    ["/", "Search"],
    ["n", "New rule"],
  ],
  Anywhere: [
    ["u", "Undo your last change"],
    ["Ctrl Enter", "Save a rule"],
    ["Esc", "Leave a field or dialog"],
    ["?", "This help"],
  ],
};
const ANYWHERE = { "?": showHelp, u: undoLast };
let chordUntil = 0;

const goLinks = () => [...document.querySelectorAll("[data-go]")];

export function showHelp() {
  const places = goLinks().map((link) => [`g ${link.dataset.go}`, link.querySelector("span").textContent]);
  const row = ([keys, does]) => [
    h(
      "dt",
      keys.split(" ").map((key) => h("kbd", key)),
    ),
    h("dd", does),
  ];
  const group = ([title, rows]) => h("section", h("h3", title), h("dl", rows.map(row)));
  const onchange = ({ target }) => localStorage.setItem(OFF, target.checked ? "" : "yes");
  const content = [
    h("div.shortcuts", Object.entries({ ...HELP, "Go to": places }).map(group)),
    checkbox("Use single-key shortcuts", { checked: !localStorage.getItem(OFF), onchange }),
  ];
  inform("Keyboard shortcuts", content, { size: "medium" });
}

export function onKey(event) {
  const withModifier = event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"));
  if (withModifier || event.isComposing || event.defaultPrevented || document.querySelector("dialog")) return;
  const action = event.target.matches(TYPING) ? whileTyping(event) : !localStorage.getItem(OFF) && actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
}

const whileTyping = ({ key }) =>
  key === "Escape" && (() => document.getElementById("main").focus({ preventScroll: true }));

function actionFor({ key, repeat, timeStamp }) {
  const inChord = timeStamp < chordUntil;
  chordUntil = key === "g" && !inChord ? timeStamp + CHORD_MS : 0;
  if (inChord)
    return () =>
      goLinks()
        .find((link) => link.dataset.go === key)
        ?.click();
  if (key === "j" || key === "k") return () => step(key === "j" ? 1 : -1);
  if (repeat) return null; // a key held down must not approve a whole queue
  const control = controlFor(key);
  return ANYWHERE[key] ?? (control && (() => (control.matches(TYPING) ? control.focus() : control.click())));
}

/** A control in the current item's row, else one that belongs to no row. */
function controlFor(key) {
  const controls = [...document.querySelectorAll("main:not([inert]) [aria-keyshortcuts]")];
  const named = controls.filter((control) => control.getAttribute("aria-keyshortcuts") === key);
  const row = rowOf(currentItem());
  return (row && named.find((control) => row.contains(control))) ?? named.find((control) => !rowOf(control));
}

function step(by) {
  const all = items();
  const target = all[Math.max(0, Math.min(all.length - 1, all.indexOf(currentItem()) + by))];
  target?.focus({ preventScroll: true });
  target?.scrollIntoView({ block: "nearest" });
  target?.dispatchEvent(new Event("change")); // an item that is also a selection listens for this
}
