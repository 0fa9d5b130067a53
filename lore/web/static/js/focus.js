// Where the keyboard is. An "item" is what j and k step through: a card or a row.

export const items = () => [...document.querySelectorAll("main [data-item]")];
export const focusHeading = () => document.querySelector("main h1")?.focus({ preventScroll: true });
export const focusFirstItem = () => items()[0]?.focus();

/** An item together with its controls: a card holds them, and a link has them beside it. */
export const rowOf = (element) => element?.closest("[data-item], [data-key]:has(> [data-item])");

export function currentItem() {
  const row = rowOf(document.activeElement);
  return row?.querySelector("[data-item]") ?? row ?? document.querySelector("main [data-item][aria-current]");
}

/** Gives a function that puts focus back; if its element has gone, on the item that took its place. */
export function holdFocus() {
  const [element, item] = [document.activeElement, currentItem()];
  const position = items().indexOf(item);
  return () => {
    if (element === document.body || document.activeElement !== document.body) return;
    for (const target of [element, item, items()[position] ?? (item && items().at(-1))]) {
      target?.focus({ preventScroll: target === element });
      if (document.activeElement !== document.body) return;
    }
    focusHeading();
  };
}
