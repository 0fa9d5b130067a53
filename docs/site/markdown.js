// The blocks of GitHub's Markdown that the manual uses, as DOM nodes. HTML shows as text, and comments not at all.

import { element } from "./dom.js";
import { inline } from "./inline.js";

const FENCE = /^( {0,3})(`{3,}(?!.*`)|~{3,}) *(\w*)/;
const HEADING = /^(#{1,6}) +(.*?)(?: +#+)? *$/;
const ITEM = /^( {0,3})([-*+]|\d{1,9}\.) +/;
const QUOTE = /^ {0,3}> ?/;
const RULE = /^ {0,3}([-*_])( *\1){2,} *$/;
const COMMENT = /^ {0,3}<!--/;
const TABLE_RULE = /^(?=.*\|) *\|? *:?-+:? *(\| *:?-+:? *)*\|? *$/;
const HASH_COMMENTS = new Set(["sh", "python", "yaml", "toml"]);

// Each reader takes its block's lines off the front of `lines`.
const READERS = [
  [FENCE, fenced],
  [HEADING, heading],
  [RULE, rule],
  [ITEM, list],
  [QUOTE, quote],
  [COMMENT, comment],
];

export function render(markdown, resolve) {
  return blocks(markdown.split(/\r?\n/), resolve);
}

/** GitHub's anchors: lower case, punctuation dropped, a dash for each space, and a number on repeats. */
export function anchorsFor(titles) {
  const taken = new Set();
  return titles.map((title) => {
    const base = title.toLowerCase().replace(/[^\p{L}\p{M}\p{N}_ -]/gu, "").replaceAll(" ", "-");
    let anchor = base;
    for (let repeat = 1; taken.has(anchor); repeat++) anchor = `${base}-${repeat}`;
    taken.add(anchor);
    return anchor;
  });
}

function blocks(lines, resolve) {
  const nodes = [];
  while (lines.length) {
    if (lines[0].trim()) nodes.push((readerOf(lines) ?? paragraph)(lines, resolve));
    else lines.shift();
  }
  return nodes.flat();
}

function readerOf([line, next = ""]) {
  const known = READERS.find(([start]) => start.test(line));
  return known?.[1] ?? (line.includes("|") && TABLE_RULE.test(next) ? table : null);
}

function takeWhile(lines, belongs) {
  const taken = [];
  while (lines.length && belongs(lines[0], taken)) taken.push(lines.shift());
  return taken;
}

const runsOn = (lines) => lines[0].trim() && !readerOf(lines);
const indentOf = (line) => line.search(/[^ ]|$/);
const dedented = (line, width) => line.slice(Math.min(width, indentOf(line)));

function paragraph(lines, resolve) {
  const text = takeWhile(lines, () => runsOn(lines)).map((line) => line.trim());
  return element("p", {}, inline(text.join(" "), resolve));
}

function heading(lines, resolve) {
  const [, marks, text] = HEADING.exec(lines.shift());
  return element(`h${marks.length}`, {}, inline(text, resolve));
}

function rule(lines) {
  lines.shift();
  return element("hr");
}

function comment(lines) {
  takeWhile(lines, (line) => !line.includes("-->"));
  lines.shift();
  return [];
}

function quote(lines, resolve) {
  const inner = takeWhile(lines, (line) => QUOTE.test(line) || runsOn(lines)).map((line) => line.replace(QUOTE, ""));
  return element("blockquote", {}, blocks(inner, resolve));
}

function fenced(lines) {
  const [, indent, fence, language] = FENCE.exec(lines.shift());
  const closing = new RegExp(`^ {0,3}${fence}+ *$`);
  const body = takeWhile(lines, (line) => !closing.test(line)).map((line) => dedented(line, indent.length));
  lines.shift();
  return element("pre", {}, element("code", {}, body.map((line) => codeLine(line, language))));
}

/** An element for each line, so that one which wraps can be indented. */
function codeLine(line, language) {
  const [, code, remark] = (HASH_COMMENTS.has(language) && /^(|.*?\s)(# .*)$/.exec(line)) || [line, line];
  return element("span", { class: "line" }, code, remark ? element("span", { class: "remark" }, remark) : "", "\n");
}

function list(lines, resolve) {
  const startOf = (line) => parseInt(ITEM.exec(line)[2], 10);
  const start = startOf(lines[0]);
  const node = isNaN(start) ? element("ul") : element("ol", { start });
  while (lines.length && readerOf(lines) === list && isNaN(startOf(lines[0])) === isNaN(start)) {
    node.append(item(lines, resolve));
  }
  return node;
}

function item(lines, resolve) {
  const width = ITEM.exec(lines[0])[0].length;
  const first = lines.shift().slice(width);
  const belongs = (line, taken) => !line.trim() || indentOf(line) >= width || (taken.at(-1) !== "" && runsOn(lines));
  const rest = takeWhile(lines, belongs).map((line) => dedented(line, width));
  return element("li", {}, blocks([first, ...rest], resolve));
}

function table(lines, resolve) {
  const [head, rules] = lines.splice(0, 2).map(cellsOf);
  const body = takeWhile(lines, () => runsOn(lines)).map(cellsOf);
  const cell = (tag, text, dashes) => element(tag, alignment(dashes), inline(text ?? "", resolve));
  const row = (tag, texts) => element("tr", {}, rules.map((dashes, column) => cell(tag, texts[column], dashes)));
  const parts = [element("thead", {}, row("th", head)), element("tbody", {}, body.map((texts) => row("td", texts)))];
  return element("div", { class: "table" }, element("table", {}, parts));
}

function alignment(dashes) {
  return dashes.endsWith(":") ? { class: dashes.startsWith(":") ? "centre" : "right" } : {};
}

function cellsOf(line) {
  const cells = line.trim().replace(/^\||(?<!\\)\|$/g, "").split(/(?<!\\)\|/);
  return cells.map((text) => text.trim().replaceAll("\\|", "|"));
}
