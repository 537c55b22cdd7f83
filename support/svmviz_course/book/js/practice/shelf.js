// The kinds of problem that the page lists, their sets of numbers, and the reader's work on them.
import { make } from "../../../../svmviz_labs/js/dom.js";
import { loadPacked } from "../recording.js";
import { remember } from "../storage.js";
import { recalledWork } from "../work.js";

export class ProblemShelf {
  constructor(root) {
    this.root = root;
    this.numbers = Array.from({ length: Number(root.dataset.sets) }, (_, k) => k + 1);
    this.items = new Map([...root.querySelectorAll(".book-kinds > li")].map((li) => [li.id, li]));
  }

  has(kind, number) {
    return this.items.has(kind) && this.numbers.includes(number);
  }

  // What practice/sets.py wrote, or null if it cannot be loaded.
  load(kind, number) {
    return loadPacked(`${this.root.dataset.folder}${kind}-${number}.js`).catch(() => null);
  }

  // Copies of a kind's title, and of the link to its chapter if the book has that.
  title(kind) {
    return [...this.items.get(kind).querySelector("[data-title]").cloneNode(true).childNodes];
  }

  chapter(kind) {
    return this.items.get(kind).querySelector("[data-chapter] a")?.cloneNode(true);
  }

  // Always an object, though its entries may be damaged.
  recall(name) {
    return recalledWork(`practice ${name}`);
  }

  // Changes some entries, and leaves the others as they are now: another tab may have set them.
  keep(name, changes) {
    this.replace(name, { ...this.recall(name), ...changes });
  }

  replace(name, value) {
    this.root.querySelector("[data-unkept]").hidden = remember(`practice ${name}`, value);
  }

  isDone(kind, number) {
    return this.recall(`${kind}/${number}`).done === true;
  }

  say(message) {
    const notice = this.root.querySelector("[data-notice]");
    notice.replaceChildren();
    if (message) make("p", notice, { class: "book-verdict" }, message);
  }
}

export const PROBLEM_NOT_LOADED =
  "The problem could not be loaded. Check your connection, and reload the page. Your work is safe.";

// `html` is the book's own, never a reader's.
export function addHelpFold(parent, summary, html) {
  const fold = make("details", parent, { class: "book-help" });
  make("summary", fold, {}, summary);
  make("div", fold).innerHTML = html;
  return fold;
}
