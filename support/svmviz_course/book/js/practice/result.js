// Marks a mock exam: each part in its place, and above them the total and what to revise.
import { make } from "../../../../svmviz_labs/js/dom.js";
import { showVerdict } from "../answers.js";
import { addHelpFold } from "./shelf.js";
import { judgePart, marksOfPart } from "./verdicts.js";

const ASK_FOR_CLAIMS =
  "The page cannot mark your reasoning. Compare it with the solution, and tick what you have:";
const marksOver = (parts, count) => parts.reduce((sum, part) => sum + count(part), 0);
const marksGot = (part) => part.earned + part.ticks.filter((tick) => tick.checked).length;
const marksOutOf = (parts) => `${marksOver(parts, marksGot)} of ${marksOver(parts, (part) => part.marks)}`;

// `keep(key, changes)` stores the marks that the reader gives for their own reasoning.
export function markExam(questions, result, shelf, keep) {
  const sumUp = () => {
    result.replaceChildren();
    writeExamTotal(questions, result);
    writeExamTable(questions, result, shelf);
    writeRevision(questions, result, shelf);
  };
  for (const { parts, body, drawing } of questions) {
    for (const part of parts) {
      markExamPart(part, () => {
        keep(part.key, { claims: part.ticks.map((tick) => tick.checked) });
        sumUp();
      });
    }
    if (drawing) addHelpFold(body, "The solution, drawn", drawing);
  }
  sumUp();
}

function markExamPart(part, onClaim) {
  const { boxes, status } = part;
  const [kind, , said] = judgePart(boxes, part);
  part.isRight = kind === "right";
  const { earned, open } = marksOfPart(part, part.isRight);
  part.earned = earned;
  boxes.lock();
  if (!part.isRight) addHelpFold(boxes.form, "Hint", part.hint);
  addHelpFold(boxes.form, "Solution", part.solution).open = !part.isRight || open > 0;
  if (open) make("p", boxes.form, {}, ASK_FOR_CLAIMS);
  const heading = { right: "Right.", wrong: "Wrong.", unfinished: "Not read." }[kind];
  const verdict = boxes.isEmpty ? [kind, "No answer.", { message: "" }] : [kind, heading, said];
  const showMarks = () => {
    showVerdict(status, verdict);
    make("div", status.firstChild, {}, `Marks: ${marksOutOf([part])}`);
  };
  part.ticks = part.written.slice(0, open).map((entry, k) => {
    const label = make("label", boxes.form, { class: "book-claim" });
    const tick = make("input", label, { type: "checkbox" });
    make("span", label).innerHTML = ` One mark for ${entry}`;
    tick.checked = part.claims?.[k] === true;
    tick.addEventListener("change", () => {
      showMarks();
      onClaim();
    });
    return tick;
  });
  showMarks();
}

function writeExamTotal(questions, result) {
  const parts = questions.flatMap((question) => question.parts);
  make("b", make("p", result, { "data-total": "" }), {}, `You have ${marksOutOf(parts)} marks.`);
  const ticks = parts.flatMap((part) => part.ticks);
  const claimed = ticks.filter((tick) => tick.checked).length;
  const own = `Marks for reasoning are yours to give, under the solutions below. You have given ${claimed} of ${ticks.length}.`;
  if (ticks.length) make("p", result, {}, own);
  const method = "Here a wrong answer gets no marks. On paper, a right method can still earn some.";
  if (parts.some((part) => !part.isRight)) make("p", result, { class: "book-note" }, method);
}

function writeExamTable(questions, result, shelf) {
  const table = make("table", make("div", result, { class: "book-scroller" }));
  const top = make("tr", table);
  for (const text of ["Question", "Parts", "Marks"]) make("th", top, {}, text);
  for (const [q, { kind, parts, heading }] of questions.entries()) {
    const row = make("tr", table);
    const link = make("a", make("td", row), { href: "#exam" }, `${q + 1}. `);
    link.append(...shelf.title(kind));
    link.addEventListener("click", (event) => {
      event.preventDefault();
      heading.scrollIntoView();
      heading.focus({ preventScroll: true });
    });
    const unbroken = (parent, text) => make("span", parent, { class: "book-unbroken" }, text);
    const cell = make("td", row);
    for (const part of parts)
      cell.append(unbroken(null, `${part.boxes.numeral} ${marksOutOf([part])}`), "\u2002");
    unbroken(make("td", row), marksOutOf(parts));
  }
}

// The questions with a wrong or missing answer. Those that lost most come first.
function writeRevision(questions, result, shelf) {
  const lost = ({ parts }) => marksOver(parts, (part) => (part.isRight ? 0 : part.marks));
  const weak = questions.filter(lost).sort((a, b) => lost(b) - lost(a));
  make("h3", result, {}, "What to revise");
  if (!weak.length) return make("p", result, {}, "Every answer is right.");
  const list = make("ul", result, { "data-revise": "" });
  for (const { kind } of weak) {
    const item = make("li", list);
    const chapter = shelf.chapter(kind);
    item.append(...shelf.title(kind), ": ", ...(chapter ? ["read ", chapter, ", then "] : []));
    item.append(make("a", null, { href: `#${kind}` }, "practise"), ".");
  }
}
