// Starts a page of the book: its formulas, labs and exercises, and what printing and keys need.
import { setFormulas, watchScrollers } from "../../../svmviz_pages/js/formulas.js";
import { watchLabLinks } from "./lab_links.js";
import { watchLabs } from "./labs.js";
import { watchMemory } from "./memory.js";
import { watchPractice } from "./practice/practice.js";
import { improveSearchResults } from "./search_extracts.js";

// A handout has each lab's picture, and the text that follows it.
function watchPrinting() {
  let opened = [];
  addEventListener("beforeprint", () => {
    for (const picture of document.querySelectorAll("img[loading]")) picture.loading = "eager";
    opened = [...document.querySelectorAll("details.answer:not([open])")];
    for (const details of opened) details.open = true;
  });
  addEventListener("afterprint", () => opened.forEach((details) => { details.open = false; }));
}

// For chapter.css. As a dark lab does, it makes black white and white #111, and keeps the class colours.
function addDarkFilter() {
  const rows = ["0.816 -1.210 -0.540", "-0.184 -0.210 -0.540", "-0.184 -1.210 0.460"];
  const values = `${rows.map((row) => `${row} 0 1`).join(" ")} 0 0 0 1 0`;
  document.body.insertAdjacentHTML(
    "beforeend",
    `<svg aria-hidden="true" width="0" height="0" style="position: absolute">
      <filter id="book-on-dark" color-interpolation-filters="sRGB"><feColorMatrix values="${values}"/></filter>
    </svg>`,
  );
}

// The search shows an extract of each page, which it cannot read from a folder.
// biome-ignore lint/correctness/noUndeclaredVariables: Sphinx declares it
if (location.protocol === "file:") DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = false;
addDarkFilter();
setFormulas(document);
watchScrollers();
watchPrinting();
watchMemory();
watchLabLinks();
watchLabs();
improveSearchResults();
watchPractice();
