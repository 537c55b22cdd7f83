// Starts a page that is printed. Each template.paper-copy becomes an even number of pages.
import { translateFormula } from "./formulas.js";
import { missingLetters } from "./missing_letters.js";
import { measureGalley, pagesOfGalley, paperElement, wrapLooseText } from "./paper_pages.js";

const STEP = 10; // copies that are laid out between two reports of progress
const MOST_NAMES_LISTED = 8;

const copies = [...document.querySelectorAll("template.paper-copy")];
const owners = copies.map((copy) => copy.content.querySelector(".paper-owner").textContent);
const stack = document.querySelector(".paper-pages");
const batchSize = Number(stack.dataset.batch); // copies that are shown and printed together
const statusLine = document.querySelector(".paper-status");
const batchChoice = document.querySelector(".paper-batches select");
const printButton = document.querySelector(".paper-notice button");
const translated = new Map();

// Most formulas are the same in every copy.
function setFormulasOnce(root) {
  for (const node of root.querySelectorAll(".book-maths")) {
    const source = `${node.className} ${node.textContent}`;
    if (!translated.has(source)) translated.set(source, bareFormula(node));
    const formula = translated.get(source).cloneNode(true);
    if (node.matches(".book-display")) node.replaceChildren(formula);
    else node.replaceWith(formula);
  }
}

// Without KaTeX's wrappers, which would double the number of elements to lay out.
function bareFormula(node) {
  translateFormula(node);
  const math = node.querySelector("math");
  if (!math) return node.firstChild; // KaTeX's report of an error
  const content = math.querySelector("semantics > :first-child");
  math.replaceChildren(...(content.localName === "mrow" ? content.children : [content]));
  return math;
}

function galleyOf(copy) {
  const galley = paperElement("div", "paper-galley", document.importNode(copy.content, true));
  wrapLooseText(galley);
  setFormulasOnce(galley);
  return galley;
}

async function addPages(someCopies) {
  const galleys = someCopies.map(galleyOf);
  stack.append(...galleys);
  const images = galleys.flatMap((galley) => [...galley.querySelectorAll("img")]);
  await Promise.allSettled(images.map((image) => image.decode()));
  const measured = galleys.map(measureGalley);
  for (const galley of galleys) galley.remove();
  stack.append(...measured.flatMap(pagesOfGalley));
}

function setReady(ready) {
  stack.classList.toggle("paper-ready", ready);
  printButton.disabled = !ready;
  batchChoice.disabled = !ready;
}

async function showBatch(first) {
  setReady(false);
  stack.replaceChildren();
  await document.fonts.load('1em "Book Maths"');
  const batch = copies.slice(first, first + batchSize);
  for (let done = 0; done < batch.length; done += STEP) {
    statusLine.textContent = `Laying out the pages: ${done} of ${batch.length} students. Wait before you print.`;
    await new Promise((resolve) => setTimeout(resolve));
    await addPages(batch.slice(done, done + STEP));
  }
  let whom = batch.length === 1 ? "1 student" : `${batch.length} students`;
  if (copies.length > batchSize) whom = `students ${first + 1} to ${first + batch.length} of ${copies.length}`;
  statusLine.textContent = `Ready: ${stack.childElementCount} pages for ${whom}.`;
  if (stack.querySelector(".paper-shrunk")) statusLine.append(" Some parts were too large for a page, and were made smaller.");
  warnOfMissingLetters();
  setReady(true);
}

function warnOfMissingLetters() {
  const { fontFamily } = getComputedStyle(stack.querySelector(".paper-owner"));
  const texts = [document.title, ...owners];
  const missing = missingLetters(texts.join(""), fontFamily);
  const spoilt = texts.flatMap((text, k) => {
    const place = k ? `student ${k}` : "the title";
    return missing.some((letter) => text.includes(letter)) ? [`${place} (\u2068${text}\u2069)`] : [];
  });
  if (!spoilt.length) return;
  const more = spoilt.length > MOST_NAMES_LISTED ? `, and ${spoilt.length - MOST_NAMES_LISTED} more` : "";
  document.querySelector(".paper-warning").textContent =
    `Do not print yet. This computer has no font for some letters of ${spoilt.slice(0, MOST_NAMES_LISTED).join(", ")}${more}. ` +
    "They would be printed as boxes. Install a font for that script, such as one of the Noto fonts, " +
    "and start the browser again. Or print this file on another computer.";
}

for (let first = 0; first < copies.length; first += batchSize) {
  const last = Math.min(first + batchSize, copies.length);
  const from = owners[first] && `, from \u2068${owners[first]}\u2069`;
  batchChoice.add(new Option(`Students ${first + 1} to ${last}${from}`, first));
}
batchChoice.closest("p").hidden = copies.length <= batchSize;
batchChoice.addEventListener("change", () => showBatch(Number(batchChoice.value)));
printButton.addEventListener("click", () => window.print());
showBatch(0);
