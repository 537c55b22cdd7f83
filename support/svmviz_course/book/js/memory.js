// What a page remembers of its reader: the exercises, the tally, the place, and how to clear them.
import { make } from "../../../svmviz_labs/js/dom.js";
import { RememberedExercise } from "./exercise.js";
import { drawCarryOn, READING_PLACE, watchReadingPlace } from "./place.js";
import { forgetAll, storageWorks, watchStorage } from "./storage.js";
import { drawChapterTally, drawContentsTally } from "./tally.js";
import { pageNameOf, workNames } from "./work.js";

const NOTHING_IS_KEPT =
  "Your work is not being kept, because this browser’s storage is off or full. " +
  "You can go on, but new answers are lost when you leave a page.";
const CLEARING_QUESTION =
  "Clear all your work in this book? This deletes your answers in every chapter and on the " +
  "practice page, and the place where you stopped. You cannot undo it.";

export function watchMemory() {
  const catalogue = document.querySelector(".book-catalogue");
  const nodes = [...document.querySelectorAll(".book-exercise[data-name]")];
  const isChapter = document.querySelector(".book-buttons [download]");
  if (pageNameOf(location) === "search" && !storageWorks()) letSearchWorkWithoutStorage();
  if (catalogue) startFrontPage(JSON.parse(catalogue.dataset.chapters));
  if (nodes.length) startExercises(nodes);
  if (isChapter && pageNameOf(location) !== "formula_card") watchReadingPlace();
}

function startExercises(nodes) {
  const section = make("section", document.querySelector("article"), { class: "book-tally" });
  make("h2", section, {}, "Your exercises");
  const tally = make("div", section);
  const names = workNames(pageNameOf(location), nodes.map((node) => node.dataset));
  const count = () => exercises.every(({ status }) => status) && drawChapterTally(tally, exercises);
  const exercises = nodes.map((node, k) => new RememberedExercise(node, names[k], count));
  const restore = () => exercises.forEach((exercise) => exercise.restore());
  for (const exercise of exercises) exercise.start();
  watchStorage(restore);
  warnOfLostWork();
  offerToClear(section, restore);
}

function startFrontPage(catalogue) {
  const contents = document.querySelector("article .toctree-wrapper");
  const links = [...contents.querySelectorAll("a")];
  const carryOn = make("p", null, { class: "book-carry-on" });
  document.querySelector("article h1").after(carryOn);
  const draw = () => {
    drawCarryOn(carryOn, links);
    drawContentsTally(links, catalogue);
  };
  draw();
  watchStorage(draw);
  if (!storageWorks()) make("p", contents, { class: "book-note" }, NOTHING_IS_KEPT);
  offerToClear(contents, draw);
}

function offerToClear(parent, redraw) {
  const row = make("p", parent, { class: "book-clear book-note" });
  const where = make("span", row, {}, "Your work is kept in this browser only. Nothing is sent.");
  const button = make("button", row, { class: "book-button", type: "button" }, "Clear all my work");
  const status = make("span", row, { role: "status" });
  where.hidden = !storageWorks();
  addEventListener("book-unkept", () => { where.hidden = true; });
  button.addEventListener("blur", () => status.replaceChildren());
  button.addEventListener("click", () => {
    if (!confirm(CLEARING_QUESTION)) return;
    forgetAll();
    dispatchEvent(new Event("book-cleared"));
    redraw();
    status.textContent = "Your work is cleared.";
  });
}

// Once, at the first work that is lost. One who only reads is not troubled.
function warnOfLostWork() {
  const warn = ({ detail: name }) => {
    if (name === READING_PLACE) return;
    removeEventListener("book-unkept", warn);
    const notice = make("div", document.body, { class: "book-unkept", role: "alert" });
    const typedAt = document.activeElement.getBoundingClientRect().top;
    notice.classList.toggle("book-unkept-above", typedAt > innerHeight / 3);
    make("span", notice, {}, NOTHING_IS_KEPT);
    const button = make("button", notice, { class: "book-button", type: "button" }, "OK");
    button.addEventListener("click", () => notice.remove());
  };
  addEventListener("book-unkept", warn);
}

// Sphinx's search stores the words to highlight, and stops if it cannot.
function letSearchWorkWithoutStorage() {
  const value = { getItem: () => null, setItem() {}, removeItem() {} };
  Object.defineProperty(window, "localStorage", { value });
}
