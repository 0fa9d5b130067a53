// Markdown within a line. `resolve` turns a link as written into an address, or null.

import { element } from "./dom.js";

const LONG_CODE = 24;
const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: "\u00a0" };

// At each position the first form that matches wins.
const FORMS = [
  [/\\([!-/:-@[-`{-~])/y, ([, mark]) => mark],
  [/(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)/y, ([, , text]) => code(text.replace(/^ (.+) $/, "$1"))],
  [/!\[([^\]]*)\]\(([^\s)]+)(?: "[^"]*")?\)/y, image],
  [/\[((?:`[^`]*`|[^[\]`])+)\]\(((?:[^\s()]|\([^\s()]*\))+)(?: "[^"]*")?\)/y, link],
  [/<(https?:\/\/[^\s>]+)>/y, ([, href]) => element("a", { href }, href)],
  [/\*\*(?=\S)((?:`[^`]*`|[^`])+?)(?<=\S)\*\*(?!\*)/y, wrappedIn("strong")],
  [/\*(?=[^\s*])((?:`[^`]*`|[^`*])+?)(?<=\S)\*/y, wrappedIn("em")],
  [/(?<![\p{L}\p{N}_])_(?=[^\s_])((?:`[^`]*`|[^`])+?)(?<=\S)_(?![\p{L}\p{N}_])/uy, wrappedIn("em")],
  [/~~(?=\S)(.+?)(?<=\S)~~/y, wrappedIn("del")],
  [/<kbd>(.+?)<\/kbd>/y, wrappedIn("kbd")],
  [/<br ?\/?>/y, () => element("br")],
  [/<!--.*?-->/y, () => ""],
  [/&(amp|lt|gt|quot|nbsp);/y, ([, name]) => ENTITIES[name]],
  [/[^][^\\`![<*_~&]*/y, ([text]) => text],
];

export function inline(text, resolve) {
  const nodes = [];
  for (let position = 0; position < text.length; ) {
    for (const [pattern, build] of FORMS) {
      pattern.lastIndex = position;
      const match = pattern.exec(text);
      if (!match) continue;
      position += match[0].length;
      nodes.push(build(match, resolve));
      break;
    }
  }
  return nodes;
}

function wrappedIn(tag) {
  return ([, text], resolve) => element(tag, {}, inline(text, resolve));
}

/** Short code never breaks, least of all after the dashes of a flag. A long path may, after a slash. */
function code(text) {
  if (text.length <= LONG_CODE) return element("code", { class: "short" }, text);
  const pieces = text.split(/(?<=\w\/)/).flatMap((piece) => [element("wbr"), piece]);
  return element("code", {}, pieces.slice(1));
}

function link([, label, written], resolve) {
  const href = resolve(written);
  const children = inline(label, resolve);
  if (href) return element("a", { href }, children);
  return element("span", { class: "elsewhere", title: `In the repository: ${written.replace(/^(\.\.)?\//, "")}` }, children);
}

/** A picture from another host would be a request that the reader never chose to make. */
function image([, alt, written], resolve) {
  const src = resolve(written);
  return src && !src.includes(":") ? element("img", { src, alt }) : alt;
}
