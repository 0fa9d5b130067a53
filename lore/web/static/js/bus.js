// Lets a view ask for a redraw without importing the app that imports it.

import { remember } from "./route.js";

export const app = { refresh: null, reload: null, redraw: null };

/** Change the address, and load what it now names. */
export function update(changes, options) {
  remember(changes, options);
  app.redraw();
  return app.reload();
}

/** Tick or untick a rule. Nothing needs loading for that. */
export function pick(picked) {
  remember({ picked });
  app.redraw();
}
