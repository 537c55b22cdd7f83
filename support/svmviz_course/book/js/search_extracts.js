// The search's results as a reader would write them. Sphinx's own would quote a page's source.
import { make } from "../../../svmviz_labs/js/dom.js";
import { formulaText } from "./formula_text.js";
import { translateFormula } from "../../../svmviz_pages/js/formulas.js";

const EXTRACT_LENGTH = 240; // letters

export function improveSearchResults() {
  const results = document.querySelector("#search-results");
  if (!results) return;
  // biome-ignore lint/correctness/noUndeclaredVariables: Sphinx declares it
  Search.makeSearchSummary = searchExtract;
  // In a title, searchable.py has put each formula between dollar signs.
  new MutationObserver(() => {
    for (const link of results.querySelectorAll("li > a")) {
      const title = link.textContent.replace(/\$(.+?)\$/g, (_, tex) => plainFormula(tex));
      if (title !== link.textContent) link.textContent = title;
    }
  }).observe(results, { childList: true, subtree: true });
}

// `stems` are those of the words that were asked for, and `anchor` names a section, if one was found.
function searchExtract(html, stems, anchor) {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const clutter of page.querySelectorAll(".no-search, .toctree-wrapper")) clutter.remove();
  const section = page.getElementById(anchor.slice(1)) ?? page.querySelector("article");
  const passages = [...section.querySelectorAll("p, li:not(:has(p)), tr, pre")];
  const worth = (passage) => {
    const found = new Set(stemmedWords(passage.textContent).map(({ stem }) => stem));
    const count = anchor ? 0 : [...stems].filter((stem) => found.has(stem)).length;
    return count + (passage.matches("p, li") ? 0.5 : 0); // a sentence is better than code
  };
  const worths = passages.map(worth);
  const fromBest = passages.slice(worths.indexOf(Math.max(...worths)));
  let text = "";
  for (const passage of fromBest) {
    const goesOn = passage.matches("p, li") && passage.closest("section") === fromBest[0].closest("section");
    if (text.length > EXTRACT_LENGTH / 2 || (text && !goesOn)) break;
    text += ` ${passageText(passage)}`;
  }
  return make("p", null, { class: "context" }, shortenedAround(text.replace(/\s+/g, " ").trim(), stems));
}

function stemmedWords(text) {
  // biome-ignore lint/correctness/noUndeclaredVariables: Sphinx declares it
  const stemmer = new Stemmer();
  const words = [...text.matchAll(/[\p{L}\p{N}_]+/gu)];
  return words.map((word) => ({ stem: stemmer.stemWord(word[0].toLowerCase()), index: word.index }));
}

function passageText(passage) {
  for (const node of passage.querySelectorAll("br")) node.replaceWith(" ");
  for (const node of passage.querySelectorAll(".book-maths"))
    node.replaceWith(plainFormula(node.textContent, node.className));
  return passage.matches("tr") ? [...passage.cells].map((cell) => cell.textContent).join(" · ") : passage.textContent;
}

function plainFormula(tex, className = "") {
  const node = make("span", null, { class: className }, tex);
  translateFormula(node);
  const math = node.querySelector("math");
  return math ? formulaText(math) : "…";
}

// Whole words, from shortly before the first one that was asked for.
function shortenedAround(text, stems) {
  const found = stemmedWords(text).find(({ stem }) => stems.has(stem))?.index ?? 0;
  const start = found > EXTRACT_LENGTH * 0.75 ? text.indexOf(" ", found - EXTRACT_LENGTH / 3) + 1 : 0;
  const end = text.indexOf(" ", start + EXTRACT_LENGTH);
  return (start ? "… " : "") + (end < 0 ? text.slice(start) : `${text.slice(start, end)} …`);
}
