// Which sections have every word of a query, best first, each with the passage that shows it.

import { escaped } from "./dom.js";
import { headingsIn, placeOfHeading } from "./manual.js";

const SNIPPET = 170;
const LEAD = 40;
const FILLER = /^(a|an|the|i|my|is|do|does|how|what|why|can|to|of|in|for|with)$/;

export function sectionsOf(article) {
  const [top] = headingsIn(article);
  const sections = [];
  for (const node of article.querySelectorAll("[data-anchor], p, tbody tr, pre")) {
    if (node.dataset.anchor === undefined) sections.at(-1)?.passages.push(textOf(node));
    else sections.push({ place: placeOfHeading(node), title: node.textContent, pageTitle: top.textContent, passages: [] });
  }
  return sections;
}

/** A pattern for each word. It matches at the start of a word, so that results come while the reader types. */
export function patternsOf(query) {
  const words = query.toLowerCase().split(/\s+/).map((word) => word.replace(/^["'`]+|["'`?,.]+$/g, "")).filter(Boolean);
  const telling = words.filter((word) => !FILLER.test(word));
  return (telling.length ? telling : words).map((word) => {
    const boundary = /^\w/.test(word) ? "(?<![a-z0-9])" : "";
    const stem = word.replace(/(?<=^[a-z]{3,}[^s])s$/, "");
    return new RegExp(`${boundary}${escaped(stem)}`, "gi");
  });
}

export function search(sections, patterns) {
  const hasAll = (s) => wordsIn([s.pageTitle, s.title, ...s.passages].join("\n"), patterns) === patterns.length;
  const hasAny = (s) => wordsIn([s.title, ...s.passages].join("\n"), patterns) > 0;
  return sections
    .filter((section) => hasAll(section) && hasAny(section))
    .map((section) => result(section, patterns))
    .sort((one, other) => other.score - one.score);
}

function result(section, patterns) {
  const { title, pageTitle, passages } = section;
  const best = passages.reduce((a, b) => (wordsIn(b, patterns) > wordsIn(a, patterns) ? b : a), passages[0] ?? "");
  const share = (text) => wordsIn(text, patterns) / patterns.length;
  const mentions = passages.filter((passage) => wordsIn(passage, patterns)).length;
  // A table row that starts with the word usually defines it.
  const defines = passages.some((passage) => passage.includes(" · ") && share(passage.split(" · ")[0]) === 1);
  const score = 8 * share(title) + 2 * share(pageTitle) + 4 * share(best) ** 2 + 2 * defines + Math.log1p(mentions);
  return { ...section, score, snippet: snippet(best, patterns) };
}

function wordsIn(text, patterns) {
  return patterns.filter((pattern) => text.search(pattern) >= 0).length;
}

function snippet(passage, patterns) {
  const hits = patterns.map((pattern) => passage.search(pattern)).filter((position) => position >= 0);
  const first = hits.length ? Math.min(...hits) : 0;
  const start = first > SNIPPET / 2 ? passage.lastIndexOf(" ", first - LEAD) + 1 : 0;
  const end = passage.indexOf(" ", start + SNIPPET);
  return (start ? "… " : "") + (end < 0 ? passage.slice(start) : `${passage.slice(start, end)} …`);
}

function textOf(node) {
  const parts = node.matches("tr") ? [...node.cells] : [node];
  return parts.map((part) => part.textContent).filter(Boolean).join(" · ").replace(/\s+/g, " ").trim();
}
