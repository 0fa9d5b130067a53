// Every view, in the order of the navigation.

import { h } from "../dom.js";
import { empty, heading } from "../parts.js";
import history from "./history.js";
import map from "./map.js";
import preview from "./preview.js";
import projects from "./projects.js";
import review from "./review.js";
import rules from "./rules.js";
import settings from "./settings.js";
import tidy from "./tidy.js";
import usage from "./usage.js";

export const IN_A_PLACE = { review, rules, preview, map, history, tidy, usage };
export const GENERAL = { projects, settings };

const missing = {
  title: "Not found",
  load: async () => null,
  render: () => [
    heading("Not found"),
    empty("There is no such page", "The address may be mistyped.", h("a", { href: "#/projects" }, "See all projects")),
  ],
};

export function viewAt({ place, view }) {
  const views = place ? IN_A_PLACE : GENERAL;
  return Object.hasOwn(views, view) ? views[view] : missing;
}
