// The contents at the side, and the links to the pages before and after.

import { addressOf } from "./address.js";
import { byId, element } from "./dom.js";
import { placeOfHeading } from "./manual.js";

const side = byId("contents");
const menu = byId("menu");

export function showContents(contents) {
  for (const group of new Set(contents.map((entry) => entry.group))) {
    const items = contents.filter((entry) => entry.group === group).map(pageItem);
    side.append(group && element("p", {}, group), element("ul", group ? { "aria-label": group } : {}, items));
  }
  menu.addEventListener("click", () => {
    menu.focus();
    setMenu(!isMenuOpen());
  });
  side.addEventListener("click", (event) => event.target.closest("a") && setMenu(false));
  document.addEventListener("focusin", ({ target }) => target !== menu && !side.contains(target) && setMenu(false));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && isMenuOpen() && menu.click());
}

/** Mark where the reader is, and list that page's sections under it. */
export function markPlace(place) {
  for (const link of side.querySelectorAll("[aria-current]")) link.removeAttribute("aria-current");
  const item = [...side.querySelectorAll("[data-page]")].find((node) => node.dataset.page === place.page);
  if (!item?.querySelector(".outline")) {
    side.querySelector(".outline")?.remove();
    item?.append(outline(place.page));
  }
  if (!item) return;
  const section = [...item.querySelectorAll(".outline a")].find((link) => link.hash === addressOf(place));
  item.firstChild.setAttribute("aria-current", "page");
  section?.setAttribute("aria-current", "location");
  reveal(section?.offsetParent ? section : item.firstChild);
}

export function neighbours(contents, page) {
  const position = contents.findIndex((entry) => entry.page === page);
  const link = (entry, rel, label) =>
    entry ? element("a", { href: addressOf(entry), rel }, element("span", {}, label), entry.title) : "";
  const links = [link(contents[position - 1], "prev", "Previous"), link(contents[position + 1], "next", "Next")];
  return element("nav", { class: "neighbours", "aria-label": "Previous and next page" }, links);
}

function pageItem(entry) {
  return element("li", { "data-page": entry.page }, element("a", { href: addressOf(entry) }, entry.title));
}

function outline(page) {
  const headings = [...document.querySelectorAll(`article[data-page="${CSS.escape(page)}"] :is(h2, h3)`)];
  const link = (heading) => element("a", { href: addressOf(placeOfHeading(heading)) }, heading.textContent);
  const item = (heading) => element("li", { class: heading.localName }, link(heading));
  return element("ul", { class: "outline" }, headings.map(item));
}

/** scrollIntoView would also move the point that Tab starts from. */
function reveal(link) {
  const [inner, outer] = [link.getBoundingClientRect(), side.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) side.scrollTop += inner.top - outer.top - outer.height / 3;
}

const isMenuOpen = () => menu.getAttribute("aria-expanded") === "true";

function setMenu(open) {
  menu.setAttribute("aria-expanded", open);
  side.classList.toggle("open", open);
  if (open) side.querySelector("[aria-current]")?.focus();
}
