// The address is the state: #/projects/shop/rules?q=money&id=3f9a01c2

import { placeNamed, queryString } from "./api.js";

export function currentRoute() {
  const [path, search] = location.hash.slice(1).split(/\?(.*)/s);
  const [first = "", ...rest] = path.split("/").filter(Boolean).map(decoded);
  const params = new URLSearchParams(search);
  const query = { ...Object.fromEntries(params), picked: params.getAll("picked") };
  if (first === "personal") return { place: placeNamed(""), view: rest[0] ?? "rules", query };
  if (first === "projects" && rest.length) return { place: placeNamed(rest[0]), view: rest[1] ?? "rules", query };
  return { place: null, view: first || "projects", query };
}

function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

export const href = (place, view, query) => `#${place?.path ?? ""}/${view}${queryString(query)}`;

/** The present address, with some of its query changed. */
export function hrefWith(changes) {
  const { place, view, query } = currentRoute();
  return href(place, view, { ...query, ...changes });
}

/** Note a choice in the address. `step` makes it something that Back returns from. */
export function remember(changes, { step = false } = {}) {
  const address = hrefWith(changes);
  if (address !== location.hash) history[step ? "pushState" : "replaceState"](null, "", address);
}

export const offsetOf = (query) => Math.max(0, Number.parseInt(query.offset, 10) || 0);
