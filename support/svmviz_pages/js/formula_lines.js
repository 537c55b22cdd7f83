// Shows a formula in pieces while it is too wide for its line. Browsers do not break MathML themselves.
import { formulaPieces } from "./formula_pieces.js";

const INLINE_SHARE = 0.6; // of a line; to move a longer formula down whole would leave a gap in the text
const CELL_SHARE = 0.3; // of the width that a table may have
const formulasInBlock = new WeakMap();

// A formula is first measured when its fold is opened, and again when the font or the page's width changes.
const formulaSizes = new ResizeObserver((entries) => {
  const nodes = new Set(entries.flatMap(({ target }) => formulasInBlock.get(target) ?? target.closest(".book-maths")));
  requestAnimationFrame(() => fitFormulas([...nodes].filter((node) => node.isConnected)));
});

export function breakWhenTooWide(node) {
  const math = node.querySelector("math");
  if (math?.querySelector("semantics > :first-child").childElementCount) formulaSizes.observe(math);
}

// All are measured before any is changed, so that the page is not laid out anew for each.
function fitFormulas(nodes) {
  const rooms = nodes.map(roomForFormula);
  const tooWide = nodes.map((node, k) => {
    const inlineShare = node.closest("table") ? CELL_SHARE : INLINE_SHARE;
    const share = node.matches(".book-display") ? 1 : inlineShare;
    return node.querySelector("math").getBoundingClientRect().width > share * rooms[k];
  });
  nodes.forEach((node, k) => {
    if (tooWide[k] && !node.querySelector(".book-pieces")) addFormulaPieces(node);
    node.classList.toggle("book-broken", tooWide[k]);
  });
  const overlong = nodes.map((node, k) =>
    [...node.querySelectorAll(".book-pieces math")].some((piece) => piece.getBoundingClientRect().width > rooms[k]));
  nodes.forEach((node, k) => {
    node.classList.toggle("book-overlong", overlong[k]);
    if (overlong[k]) node.tabIndex = 0; // it scrolls
    else node.removeAttribute("tabindex");
  });
}

// The width of a line. A table's cell grows with its formulas, so there it is that of the table's place.
function roomForFormula(node) {
  let block = (node.closest("table") ?? node).parentElement;
  while (/^(inline|contents)/.test(getComputedStyle(block).display)) block = block.parentElement;
  if (!formulasInBlock.has(block)) {
    formulasInBlock.set(block, []);
    formulaSizes.observe(block);
  }
  if (!formulasInBlock.get(block).includes(node)) formulasInBlock.get(block).push(node);
  const { paddingLeft, paddingRight } = getComputedStyle(block);
  return block.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
}

function addFormulaPieces(node) {
  const pieces = document.createElement("span");
  pieces.className = "book-pieces";
  pieces.setAttribute("aria-hidden", true);
  pieces.append(formulaPieces(node.querySelector("math")));
  node.append(pieces);
}
