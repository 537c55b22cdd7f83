// The mock exam: choosing its questions, sitting it, and handing it in.
// It is stored as { number, questions: [[kind, set], …], handedIn }, with an entry for each part.
import { make } from "../../../../svmviz_labs/js/dom.js";
import { setFormulas } from "../../../../svmviz_pages/js/formulas.js";
import { PartBoxes } from "../../../../svmviz_pages/js/boxes.js";
import { markExam } from "./result.js";
import { PROBLEM_NOT_LOADED } from "./shelf.js";

export class ExamView {
  constructor(view, shelf) {
    Object.assign(this, { view, shelf });
    this.sheet = view.querySelector("[data-sheet]");
    this.doubts = view.querySelector("[data-doubts]");
    view.querySelector("[data-hand-in]").addEventListener("click", () => this.lookOver());
    view.querySelector("[data-start]").addEventListener("submit", (event) => {
      event.preventDefault();
      const kinds = [...event.target.querySelectorAll(":checked")].map((box) => box.value);
      const status = event.target.querySelector("[role=status]");
      status.textContent = kinds.length ? "" : "Tick at least one question.";
      if (kinds.length) this.start(kinds);
    });
  }

  get stored() {
    const exam = this.shelf.recall("exam");
    const isKnown = (question) => Array.isArray(question) && this.shelf.has(...question);
    const isSound = Array.isArray(exam.questions) && exam.questions.every(isKnown);
    return isSound && Number.isInteger(exam.number) ? exam : { number: 0, questions: [] };
  }

  // Practice starts from the first set, so an exam takes the last that the reader has not seen.
  start(kinds) {
    const { shelf, stored } = this;
    if (stored.number !== this.number) return this.catchUp();
    const questions = kinds.map((kind) => {
      const unseen = shelf.numbers.findLast((number) => !shelf.recall(`${kind}/${number}`).seen);
      return [kind, unseen ?? shelf.numbers[stored.number % shelf.numbers.length]];
    });
    for (const question of questions) shelf.keep(question.join("/"), { seen: true });
    shelf.replace("exam", { number: stored.number + 1, questions });
    this.open();
  }

  async open() {
    const turn = (this.turn = Symbol());
    const exam = this.stored;
    this.showStage("loading");
    this.sheet.replaceChildren();
    this.doubts.replaceChildren();
    const problems = await Promise.all(exam.questions.map((each) => this.shelf.load(...each)));
    if (turn !== this.turn) return;
    if (!problems.every(Boolean)) return this.shelf.say(PROBLEM_NOT_LOADED);
    [this.number, this.handedIn] = [exam.number, exam.handedIn];
    this.questions = problems.map((problem, q) => this.write(problem, q, exam));
    if (exam.handedIn) {
      const keep = (key, changes) => this.keep(key, changes);
      markExam(this.questions, this.view.querySelector("[data-result]"), this.shelf, keep);
    }
    setFormulas(this.sheet);
    for (const { heading, kind } of this.questions) heading.append(...this.shelf.title(kind));
    this.showStage(exam.handedIn ? "marked" : problems.length ? "sitting" : "choosing");
    if (this.view.hidden) return;
    scrollTo({ top: 0, behavior: "instant" });
    this.view.querySelector("h2").focus({ preventScroll: true });
  }

  showStage(stage) {
    for (const node of this.view.querySelectorAll("[data-while]"))
      node.hidden = !node.dataset.while.includes(stage);
  }

  write(problem, q, exam) {
    const heading = make("h3", this.sheet, { tabindex: -1 }, `${q + 1}. `);
    const body = make("div", this.sheet);
    body.innerHTML = problem.question;
    const parts = [...body.querySelectorAll("form")].map((form, k) => {
      const key = `part ${q} ${k}`;
      const status = make("div", form, { role: "status" });
      const boxes = new PartBoxes(form, () => {
        status.replaceChildren();
        this.doubts.replaceChildren();
        this.keep(key, boxes.work);
      });
      boxes.fill(exam[key]);
      const label = `Question ${q + 1} ${boxes.numeral}`;
      return { ...problem.parts[k], key, label, boxes, status, claims: exam[key]?.claims };
    });
    return { kind: exam.questions[q][0], heading, body, parts, drawing: problem.drawing };
  }

  // Whether the exam in this tab is still as it is stored.
  get isCurrent() {
    const { number, handedIn } = this.stored;
    return number === this.number && handedIn === this.handedIn;
  }

  catchUp() {
    this.shelf.say("The exam was changed in another tab. This is how it stands now.");
    this.open();
  }

  keep(key, changes) {
    if (this.isCurrent) this.shelf.keep("exam", { [key]: { ...this.stored[key], ...changes } });
    else this.catchUp();
  }

  // Nothing is marked until the reader has seen what is empty, or cannot be read.
  lookOver() {
    const parts = this.questions.flatMap((question) => question.parts);
    const empty = parts.filter(({ boxes }) => boxes.isEmpty);
    const unread = parts.filter(({ boxes }) => !boxes.isEmpty && boxes.complaint);
    if (!empty.length && !unread.length) return this.handIn();
    this.doubts.replaceChildren();
    make("p", this.doubts, {}, "Nothing is marked yet. These parts would get no marks for their answers:");
    const list = make("ul", this.doubts);
    const point = ({ boxes, label }, why) => {
      const item = make("li", list);
      make("a", item, { href: "#exam" }, label).addEventListener("click", (event) => {
        event.preventDefault();
        boxes.focus();
      });
      item.append(`: ${why}`);
    };
    for (const part of unread) {
      part.status.replaceChildren(make("div", null, { class: "book-verdict" }, part.boxes.complaint));
      point(part, part.boxes.complaint);
    }
    for (const part of empty) point(part, "No answer.");
    const anyway = make("button", this.doubts, { class: "book-button" }, "Hand in anyway");
    anyway.addEventListener("click", () => this.handIn());
    this.doubts.focus();
  }

  handIn() {
    if (!this.isCurrent) return this.catchUp();
    this.shelf.keep("exam", { handedIn: true });
    this.open();
  }
}
