// The practice page. Its address says what shows: the list, #KIND, #KIND/SET or #exam.
import { ExamView } from "./exam.js";
import { ProblemView } from "./problem.js";
import { ProblemShelf } from "./shelf.js";

export function watchPractice() {
  const root = document.querySelector(".book-practice");
  if (!root) return;
  const shelf = new ProblemShelf(root);
  const problem = new ProblemView(root.querySelector("[data-view=problem]"), shelf);
  const exam = new ExamView(root.querySelector("[data-view=exam]"), shelf);
  const views = [...root.querySelectorAll("[data-view]")];
  const showOnly = (name) => views.forEach((view) => { view.hidden = view.dataset.view !== name; });

  function showList() {
    const wasShown = !root.querySelector("[data-view=list]").hidden;
    showOnly("list");
    for (const [kind, item] of shelf.items) {
      const done = shelf.numbers.filter((number) => shelf.isDone(kind, number)).length;
      item.querySelector("[data-done]").textContent = done ? `${done} of ${shelf.numbers.length} done` : "";
    }
    const { number, handedIn } = exam.stored;
    const link = root.querySelector("#exam");
    link.textContent = number && !handedIn ? "Go on with your mock exam" : "Mock exam";
    if (!wasShown) (shelf.items.get(problem.kind)?.querySelector("a") ?? link).focus();
  }

  function follow() {
    const place = location.hash.slice(1);
    const [, kind, set] = place.match(/^([^/]*)(?:\/(.*))?$/);
    const last = shelf.recall("last sets")[kind];
    const number = set === undefined ? (shelf.has(kind, last) ? last : 1) : Number(set);
    shelf.say("");
    if (place === "exam") {
      showOnly("exam");
      exam.open();
    } else if (shelf.has(kind, number)) {
      history.replaceState(null, "", `#${kind}/${number}`);
      showOnly("problem");
      problem.open(kind, number);
    } else if (!document.getElementById(place)) {
      showList();
      if (place) shelf.say("This link names no problem of this book. Choose one from the list.");
    }
  }

  addEventListener("hashchange", follow);
  showList();
  follow();
}
