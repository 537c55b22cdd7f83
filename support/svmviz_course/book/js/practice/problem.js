// One set of numbers to practise on, with a verdict, a hint and a solution for each part.
import { make } from "../../../../svmviz_labs/js/dom.js";
import { showVerdict } from "../answers.js";
import { setFormulas } from "../../../../svmviz_pages/js/formulas.js";
import { PartBoxes } from "../../../../svmviz_pages/js/boxes.js";
import { addHelpFold, PROBLEM_NOT_LOADED } from "./shelf.js";
import { judgePart } from "./verdicts.js";

const COMPARE_REASONING = "The page cannot check your reasoning. Compare it with the solution.";

export class ProblemView {
  constructor(view, shelf) {
    Object.assign(this, { view, shelf });
    this.sheet = view.querySelector("[data-sheet]");
    this.finished = view.querySelector("[data-finished]");
    this.menu = view.querySelector("select");
    for (const number of shelf.numbers) make("option", this.menu, { value: number });
    const go = (number) => location.assign(`#${this.kind}/${number}`);
    this.menu.addEventListener("change", () => go(this.menu.value));
    for (const button of view.querySelectorAll("[data-next]"))
      button.addEventListener("click", () => go((this.number % shelf.numbers.length) + 1));
    view.querySelector("[data-again]").addEventListener("click", () => this.clear());
  }

  get name() {
    return `${this.kind}/${this.number}`;
  }

  async open(kind, number) {
    Object.assign(this, { kind, number });
    const { name, shelf } = this;
    this.sheet.inert = true; // or what is typed into the last set would be kept under this one
    this.listSets();
    const problem = await shelf.load(kind, number);
    if (name !== this.name) return;
    this.sheet.inert = false;
    this.sheet.replaceChildren();
    this.finished.replaceChildren();
    if (!problem) return shelf.say(PROBLEM_NOT_LOADED);
    shelf.keep("last sets", { [kind]: number });
    shelf.keep(name, { seen: true });
    this.write(problem);
    if (this.view.hidden || document.activeElement === this.menu) return;
    scrollTo({ top: 0, behavior: "instant" });
    this.sheet.querySelector("h2").focus({ preventScroll: true });
  }

  listSets() {
    for (const [k, number] of this.shelf.numbers.entries()) {
      const done = this.shelf.isDone(this.kind, number) ? ", done" : "";
      this.menu.options[k].textContent = `Set ${number} of ${this.shelf.numbers.length}${done}`;
    }
    this.menu.value = this.number;
  }

  write(problem) {
    const { sheet, shelf, kind } = this;
    const heading = make("h2", sheet, { tabindex: -1 });
    const chapter = shelf.chapter(kind);
    if (chapter) make("p", sheet, { class: "book-note" }).append("Taught in ", chapter, ".");
    const body = make("div", sheet);
    body.innerHTML = problem.question;
    const forms = [...body.querySelectorAll("form")];
    forms[0].before(this.fold(null, "start", "Hint: how to start", problem.hint));
    this.areRight = forms.map(() => false);
    forms.forEach((form, k) => this.watchPart(form, k, problem.parts[k]));
    if (problem.drawing) this.fold(body, "drawing", "The solution, drawn", problem.drawing);
    setFormulas(body);
    heading.append(...shelf.title(kind), `, set ${this.number}`);
  }

  fold(parent, key, summary, html) {
    const { name, shelf } = this;
    const fold = addHelpFold(parent, summary, html);
    fold.open = shelf.recall(name)[key] === true;
    fold.addEventListener("toggle", () => shelf.keep(name, { [key]: fold.open }));
    return fold;
  }

  // A verdict is not stored, but given again if the stored answer had been checked.
  watchPart(form, k, part) {
    const { name, shelf } = this;
    const key = `part ${k}`;
    const stored = shelf.recall(name)[key];
    const label = `Check ${form.dataset.numeral}`;
    make("button", form, { class: "book-button", "aria-label": label }, "Check");
    const status = make("div", form, { role: "status" });
    const save = () => shelf.keep(name, { [key]: { ...boxes.work, checked: status.hasChildNodes() } });
    const boxes = new PartBoxes(form, (isReasoning) => {
      if (!isReasoning) {
        status.replaceChildren();
        this.count(k, false);
      }
      save();
    });
    const check = () => {
      const [kind, heading, said] = judgePart(boxes, part);
      const needsReason = kind === "right" && part.written.length;
      showVerdict(status, [kind, heading, needsReason ? { message: COMPARE_REASONING } : said]);
      this.count(k, kind === "right");
    };
    form.addEventListener("submit", () => {
      check();
      save();
    });
    boxes.fill(stored);
    if (stored?.checked) check();
    this.fold(form, `hint ${k}`, "Hint", part.hint);
    this.fold(form, `solution ${k}`, "Solution", part.solution);
  }

  count(k, isRight) {
    this.areRight[k] = isRight;
    const isDone = this.areRight.every(Boolean);
    this.finished.textContent = isDone ? "Every part is right. This set is done." : "";
    if (!isDone) return;
    this.shelf.keep(this.name, { done: true });
    this.listSets();
  }

  clear() {
    if (!confirm("Clear your answers to this set?")) return;
    this.shelf.replace(this.name, {});
    this.open(this.kind, this.number);
  }
}
