// One short message at a time, read out by screen readers.

import { h } from "./dom.js";
import { holdFocus } from "./focus.js";
import { button, prose } from "./parts.js";

const SHOWN_MS = 9000;

export function toast(message, { undo, failed = false } = {}) {
  const element = h(
    `div.toast.${failed ? "bad" : ""}`,
    h("p", prose(message)),
    undo && button("Undo", undo, { key: "u" }),
    button("Dismiss", () => replace(), { tone: "quiet" }),
  );
  const expire = () => (element.matches(":hover, :focus-within") ? setTimeout(expire, SHOWN_MS) : element.remove());
  replace(element);
  if (!failed) setTimeout(expire, SHOWN_MS);
}

function replace(...elements) {
  const restoreFocus = holdFocus();
  document.getElementById("toasts").replaceChildren(...elements);
  restoreFocus();
}
