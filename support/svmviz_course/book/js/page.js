// Starts a page of the book: its formulas, labs and exercises, and what printing and keys need.
import { change } from "../../../svmviz_labs/js/dom.js";
import { watchAnswers } from "./answers.js";
import { watchLabs } from "./labs.js";

// The browser sets MathML by itself, so KaTeX only translates, and needs no style sheet.
function setFormulas() {
  for (const node of document.querySelectorAll(".book-maths")) {
    const displayMode = node.classList.contains("book-display");
    const options = { displayMode, output: "mathml", throwOnError: false, strict: false };
    // KaTeX would print the position in \begin{aligned}[t], which Jupyter's MathJax understands.
    window.katex.render(node.textContent.replace(/(?<=\{aligned\})\[[tbc]\]/g, ""), node, options);
  }
  // A browser spaces a sign as it would a subtraction, and gives "max" no room.
  for (const sign of document.querySelectorAll(".book-maths mo")) {
    const [before, after] = [sign.previousElementSibling, sign.nextElementSibling];
    const opens = !before || (before.localName === "mo" && !/[)\]}⟩!]/.test(before.textContent));
    const bar = sign.hasAttributes() && { "∥": "‖", "∣": "|" }[sign.textContent]; // not a relation
    if (bar) sign.textContent = bar;
    const isSign = /^[−+±]$/.test(sign.textContent) && opens && (before || !sign.closest("mtd"));
    if (isSign || bar)
      for (const side of ["lspace", "rspace"]) change(sign, side, 0);
    if (sign.textContent === "\u2061" && after?.localName !== "mo") change(sign, "rspace", "0.17em");
  }
}

// What scrolls sideways must be within reach of the keyboard, and nothing else should stop it.
function watchScrollers() {
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
    }
  });
  for (const node of document.querySelectorAll("article :is(pre, .book-display, .book-scroller)"))
    observer.observe(node);
}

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
setFormulas();
watchScrollers();
watchPrinting();
watchAnswers();
watchLabs();
