// Sets the formulas of a page.
import { change } from "../../svmviz_labs/js/dom.js";
import { breakWhenTooWide } from "./formula_lines.js";
import { isMathSpace, mathNode } from "./formula_pieces.js";

// The browser sets MathML by itself, so KaTeX only translates, and needs no style sheet.
export function setFormulas(root) {
  for (const node of root.querySelectorAll(".book-maths:not(:has(math))")) {
    translateFormula(node);
    breakWhenTooWide(node);
  }
}

export function translateFormula(node) {
  const displayMode = node.classList.contains("book-display");
  const options = { displayMode, output: "mathml", throwOnError: false, strict: false };
  // KaTeX would print the position in \begin{aligned}[t], which Jupyter's MathJax understands.
  window.katex.render(node.textContent.replace(/(?<=\{aligned\})\[[tbc]\]/g, ""), node, options);
  // A browser spaces a sign as it would a subtraction, and gives "max" no room.
  for (const sign of node.querySelectorAll("mo")) {
    let before = sign.previousElementSibling;
    while (before && isMathSpace(before)) before = before.previousElementSibling;
    const after = sign.nextElementSibling;
    const opens = !before || (before.localName === "mo" && !/[)\]}⟩!]/.test(before.textContent));
    const bar = sign.hasAttributes() && { "∥": "‖", "∣": "|" }[sign.textContent]; // not a relation
    if (bar) sign.textContent = bar;
    // Chromium enlarges a bar that has an exponent only if the bar is in a row of its own.
    if (bar && sign.matches(":is(msup, msub) > [minsize]")) sign.parentElement.insertBefore(mathNode("mrow"), sign).append(sign);
    const isSign = /^[−+±]$/.test(sign.textContent) && opens && (before || !sign.closest("mtd"));
    if (isSign || bar)
      for (const side of ["lspace", "rspace"]) change(sign, side, 0);
    if (sign.textContent === "\u2061" && after?.localName !== "mo") change(sign, "rspace", "0.17em");
  }
}

// What scrolls sideways must be within reach of the keyboard, and nothing else should stop it.
export function watchScrollers() {
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
    }
  });
  for (const node of document.querySelectorAll("article :is(pre, .book-scroller)"))
    observer.observe(node);
}
