// The search box. `/` or Ctrl-K reaches it, the arrows choose, Enter opens and Escape closes.

import { addressOf } from "./address.js";
import { byId, element } from "./dom.js";
import { loadAll } from "./manual.js";
import { patternsOf, search, sectionsOf } from "./search.js";

const MOST = 30;
const [input, panel, list, count] = ["query", "found", "results", "count"].map(byId);

let chosen = 0;
let pending = Promise.resolve();

export function startFinder(contents) {
  const refresh = () => (pending = loadAll(contents).then((articles) => showResults(articles.flatMap(sectionsOf))));
  input.addEventListener("focus", refresh);
  input.addEventListener("input", refresh);
  input.addEventListener("blur", () => setOpen(false));
  input.addEventListener("keydown", onKey);
  panel.addEventListener("mousedown", (event) => event.preventDefault()); // or the blur would hide it before the click
  list.addEventListener("click", (event) => event.target.closest("a") && input.blur());
  document.addEventListener("keydown", onShortcut);
}

function onShortcut(event) {
  const wanted = event.ctrlKey || event.metaKey ? event.key === "k" : event.key === "/" && event.target !== input;
  if (!wanted) return;
  event.preventDefault();
  input.focus();
  input.select();
}

function onKey(event) {
  const action = {
    ArrowDown: () => choose(chosen + 1),
    ArrowUp: () => choose(chosen - 1),
    Enter: () => list.children[chosen]?.firstChild.click(),
    Escape: () => document.querySelector("main").focus({ preventScroll: true }),
  }[event.key];
  if (!action || event.isComposing) return;
  event.preventDefault();
  pending.then(action); // a quick typist is ahead of the first search
}

function showResults(sections) {
  const patterns = patternsOf(input.value);
  const results = patterns.length ? search(sections, patterns) : [];
  list.replaceChildren(...results.slice(0, MOST).map((result, number) => option(result, number, patterns)));
  count.textContent = summary(results.length);
  setOpen(patterns.length > 0 && document.activeElement === input);
  choose(0);
}

function summary(total) {
  if (!total) return "Nothing found. Try fewer words, or the start of one.";
  const found = total > MOST ? `The best ${MOST} of ${total} sections` : `${total} section${total > 1 ? "s" : ""}`;
  return `${found}. ↑ ↓ to choose, Enter to open, Esc to close.`;
}

function option({ place, title, pageTitle, snippet }, number, patterns) {
  const page = place.anchor ? element("span", {}, pageTitle) : "";
  const parts = [element("strong", {}, marked(title, patterns), " ", page), element("p", {}, marked(snippet, patterns))];
  const link = element("a", { href: addressOf(place), tabindex: -1 }, parts);
  return element("li", { id: `result-${number}`, role: "option" }, link);
}

function marked(text, patterns) {
  const pieces = text.split(new RegExp(`((?:${patterns.map((pattern) => pattern.source).join("|")})[a-z]*)`, "i"));
  return pieces.map((piece, number) => (number % 2 ? element("mark", {}, piece) : piece));
}

function choose(number) {
  const options = [...list.children];
  chosen = options.length && (number + options.length) % options.length;
  options.forEach((node, position) => node.setAttribute("aria-selected", position === chosen));
  input.setAttribute("aria-activedescendant", options[chosen]?.id ?? "");
  options[chosen]?.scrollIntoView({ block: "nearest" });
}

function setOpen(open) {
  panel.hidden = !open;
  input.setAttribute("aria-expanded", open);
}
