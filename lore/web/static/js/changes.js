// What a person does to rules. Each change says what it did, and can be undone.

import { rulePath } from "./api.js";
import { app } from "./bus.js";
import { confirm, inform } from "./dialog.js";
import { h } from "./dom.js";
import { count } from "./format.js";
import { firstFew, notice, prose } from "./parts.js";
import { currentRoute, remember } from "./route.js";
import { toast } from "./toast.js";

const LISTED = 8;
const undoable = []; // this tab's own changes, so that `u` never takes back an agent's
let busy = false;

const idsOf = (rules) => ({ ids: rules.map((rule) => rule.id) });
const named = (rules) => (rules.length === 1 ? `“${rules[0].label}”` : count(rules.length, "rule"));

const list = (rules) =>
  h(
    "ul.bullets",
    firstFew(rules, LISTED, (rule) => h("li", prose(rule.label))),
  );

export function announce(place, { change }, message) {
  if (change) undoable.push({ place, change });
  toast(message, { undo: change && (() => undo(place, change)) });
}

/** One at a time, or a second key press would act on a rule that is already on its way out. */
export async function perform(place, path, body, describe, { offerUndo = true } = {}) {
  if (busy) return null;
  busy = true;
  const reply = await place.post(path, body).catch((error) => toast(error.message, { failed: true }));
  if (reply)
    letGoOf(path === "/delete" ? reply.rules : (reply.entries ?? []).filter(({ effect }) => effect === "added"));
  await app.refresh().finally(() => (busy = false));
  if (reply) announce(place, offerUndo ? reply : {}, describe(reply));
  return reply;
}

/** Rules that are no more cannot stay chosen. */
function letGoOf(rules) {
  const { view, query } = currentRoute();
  const stays = (id) => !rules.some((rule) => rule.id === id);
  if (view === "rules") remember({ id: stays(query.id) && query.id, picked: query.picked.filter(stays) });
}

export function undo(place, change) {
  const position = undoable.findIndex((entry) => entry.change === change);
  if (position >= 0 && !busy) undoable.splice(position, 1);
  const describe = ({ entries }) => `Undid “${entries[0].action}” on ${named(entries)}`;
  return perform(place, "/undo", { change }, describe, { offerUndo: false });
}

export function undoLast() {
  const last = undoable.at(-1);
  return last ? undo(last.place, last.change) : toast("Nothing to undo in this tab. History can undo any change.");
}

export const approve = (place, rule) =>
  perform(place, `${rulePath(rule.id)}/approve`, { revision: rule.revision }, () => `Approved ${named([rule])}`);

export const reject = (place, rules) => perform(place, "/reject", idsOf(rules), () => `Rejected ${named(rules)}`);

export const approveRoutine = (place, revisions) =>
  perform(place, "/approve", { revisions }, ({ rules, passed_over: left }) => {
    const rest = left.length ? `. Left for a closer look: ${named(left)}` : "";
    return `Approved ${named(rules)}${rest}`;
  });

export async function remove(place, rules) {
  const ask = () => confirm(`Delete ${named(rules)}?`, list(rules), "Delete", { tone: "danger" });
  if (rules.length === 1 || (await ask()))
    await perform(place, "/delete", idsOf(rules), () => `Deleted ${named(rules)}`);
}

export async function share(place, rules, shared = true) {
  const describe = () => `${shared ? "Shared" : "Stopped sharing"} ${named(rules)}`;
  const reply = await perform(place, shared ? "/share" : "/unshare", idsOf(rules), describe);
  if (!reply) return;
  inform("Commit to tell the team", [
    h("p", "These files changed in the repository. Teammates get the change once it is on the default branch."),
    h("pre.command", reply.paths.join("\n")),
    reply.warnings.map((warning) => notice("warn", prose(warning))),
  ]);
}

export async function sync(place) {
  const reply = await perform(place, "/sync", {}, ({ branch }) => `Synced with ${branch}`);
  if (!reply) return;
  const groups = {
    Added: reply.added,
    Updated: reply.updated,
    Removed: reply.removed,
    "Waiting for review": reply.waiting,
  };
  const filled = Object.entries(groups).filter(([, rules]) => rules.length);
  inform("Team rules", [
    h("p", filled.length ? "Read from " : "Nothing new on ", h("code", reply.branch), ", as last fetched."),
    reply.caveat && notice("", prose(reply.caveat)),
    filled.map(([title, rules]) => [h("h3", title), list(rules)]),
    reply.not_yours &&
      reply.waiting.length > 0 &&
      notice("", `The repository does not count as yours: ${reply.not_yours}`),
    Object.entries(reply.refused).map(([path, why]) => notice("bad", h("code", path), ` was refused: ${why}`)),
  ]);
}

export async function trust(place, trusted) {
  const effect = trusted
    ? "Rules that an agent proposes here may activate without review, as may those that waited only for trust."
    : "Every rule that an agent proposes here will wait for your review.";
  const verb = trusted ? "Trust" : "Stop trusting";
  if (!(await confirm(`${verb} ${place.name}?`, h("p", effect), verb))) return;
  const released = ({ rules }) => (rules.length ? `. Activated ${named(rules)}` : "");
  const describe = (reply) => `${place.name} is ${trusted ? "now" : "no longer"} trusted${released(reply)}`;
  // Undo would take back the rules and leave the trust.
  await perform(place, "/trust", { trusted }, describe, { offerUndo: false });
}
