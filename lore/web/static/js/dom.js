// Building and updating the page. Strings only ever become text nodes or attribute values, never markup.

const EVENTS = ["onclick", "oninput", "onchange", "onsubmit", "onkeydown", "onkeyup", "onpointerover"];
const KEPT = ["open"]; // the user's to set

/** `h("p.quiet", {id: "x"}, "text", child)`. The attributes are optional, and a false or empty child is left out. */
export const h = (spec, ...rest) => build((tag) => document.createElement(tag), spec, rest);
export const svg = (spec, ...rest) =>
  build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), spec, rest);

function build(create, spec, rest) {
  const [tag, ...classes] = spec.split(".");
  const element = create(tag);
  if (classes.some(Boolean)) element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(rest[0]?.constructor === Object ? rest.shift() : {})) {
    if (EVENTS.includes(name)) element[name] = value ?? null;
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(rest));
  return element;
}

const nodes = (children) =>
  children
    .flat(Infinity)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : new Text(child)));

/**
 * Make `parent` show `children`, reusing the nodes it has. That is what lets a view be drawn again at any moment
 * without losing focus, scroll or typing. Siblings are matched by tag, first class and `data-key`.
 * A fresh node may be thrown away, so a handler must use its event's target and not close over its own element.
 */
export function patch(parent, ...children) {
  const spare = new Map();
  for (const node of parent.childNodes) spare.set(identity(node), [...(spare.get(identity(node)) ?? []), node]);
  const wanted = nodes(children).map((fresh) => reuse(spare.get(identity(fresh))?.shift(), fresh));
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

const identity = (node) => [node.nodeName, node.classList?.[0], node.dataset?.key, node.id].join(" ");

function reuse(live, fresh) {
  if (!live) return fresh;
  if (live instanceof Text) {
    if (live.data !== fresh.data) live.data = fresh.data;
    return live;
  }
  const [typed, value] = [isEdited(live), live.type === "checkbox" ? "checked" : "value"];
  const shown = (typed ? live : fresh)[value];
  copyAttributes(fresh, live);
  patch(live, [...fresh.childNodes]);
  if (live.matches("input, select, textarea") && live[value] !== shown) live[value] = shown;
  return live;
}

function copyAttributes(fresh, live) {
  for (const name of live.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !KEPT.includes(name)) live.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (live.getAttribute(name) !== value && !KEPT.includes(name)) live.setAttribute(name, value);
  }
  for (const name of EVENTS) live[name] = fresh[name];
}

/** Whether a control holds something other than what it was last drawn with. */
export function isEdited(control) {
  if (control.matches("select")) return [...control.options].some((one) => one.defaultSelected && !one.selected);
  if (control.type === "checkbox") return control.checked !== control.defaultChecked;
  return control.matches("input, textarea") && control.value !== control.defaultValue;
}

export function debounce(action, milliseconds = 160) {
  let timer;
  return (...values) => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds, ...values);
  };
}
