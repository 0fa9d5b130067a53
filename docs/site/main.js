// Shows the place that the address names, and keeps the address at the place being read.

import { HOME, addressOf, isOnePage, otherView, placeOf } from "./address.js";
import { byId } from "./dom.js";
import { startFinder } from "./finder.js";
import { headingsIn, loadAll, loadArticle, loadContents, notice, placeOfHeading } from "./manual.js";
import { markPlace, neighbours, showContents } from "./navigation.js";

const READING_LINE = 120;
const SETTLE_MS = 150;

const main = document.querySelector("main");
const contents = await loadContents();

let visits = 0;
let placedAt = null; // where this script last scrolled to; null while a page loads
let settling;

async function show({ focus = true } = {}) {
  const [visit, place] = [++visits, placeOf(location.hash)];
  placedAt = null;
  const nodes = await nodesFor(place);
  if (visit !== visits) return;
  if (nodes.some((node, number) => node !== main.children[number])) main.replaceChildren(...nodes);
  byId("one-page").setAttribute("aria-pressed", isOnePage());
  announce(place);
  await Promise.allSettled([...main.querySelectorAll("img")].map((image) => image.decode())); // they move what follows
  if (visit === visits) goTo(place, focus);
}

async function nodesFor({ page }) {
  if (!contents.some((entry) => entry.page === page) && contents.length > 1) {
    return [notice("No such page", `The manual has no page named “${page}”. Choose one from the contents, or search.`)];
  }
  if (contents.length === 1) return [await loadArticle(HOME)]; // the contents failed to load, and this says why
  return isOnePage() ? loadAll(contents) : [await loadArticle(page), neighbours(contents, page)];
}

function goTo({ page, anchor }, focus) {
  const headings = headingsIn(main).filter((heading) => placeOfHeading(heading).page === page);
  const target = headings.find((heading) => heading.dataset.anchor === anchor) ?? headings[0] ?? main;
  if (history.state) scrollTo(0, history.state.scrolled);
  else if (target === main || target === headingsIn(main)[0]) scrollTo(0, 0);
  else target.scrollIntoView();
  if (focus) target.focus({ preventScroll: true });
  placedAt = scrollY;
}

function announce(place) {
  const entry = contents.find(({ page }) => page === place.page);
  document.title = entry && place.page !== HOME ? `${entry.title} · Lore manual` : "Lore manual";
  markPlace(place);
}

/** The last headings of a page cannot reach the top, so only the reader's own scrolling changes the address. */
function followReader() {
  if (placedAt === null || placedAt === scrollY) return;
  placedAt = scrollY;
  const headings = headingsIn(main);
  const heading = headings.findLast((node) => node.getBoundingClientRect().top < READING_LINE) ?? headings[0];
  if (!heading) return;
  history.replaceState({ scrolled: scrollY }, "", addressOf(placeOfHeading(heading)));
  announce(placeOfHeading(heading));
}

/** Browsers differ over a link to the address already shown, so links within the site are followed here. */
function onClick(event) {
  const link = event.target.closest('a[href^="#/"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  open(link.href);
}

function open(address) {
  followReader();
  history[address === location.href ? "replaceState" : "pushState"](null, "", address);
  show();
}

history.scrollRestoration = "manual";
addEventListener("popstate", () => show());
addEventListener("scroll", () => {
  clearTimeout(settling);
  settling = setTimeout(followReader, SETTLE_MS);
});
document.addEventListener("click", onClick);
byId("one-page").addEventListener("click", () => open(otherView()));
byId("skip").addEventListener("click", () => main.focus({ preventScroll: true }));
showContents(contents);
startFinder(contents);
document.body.classList.add("ready");
show({ focus: false });
