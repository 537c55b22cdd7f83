// Counts of exercises, in the words of the notebooks' tally (svmlessons/tracking/report.py).
import { make } from "../../../svmviz_labs/js/dom.js";
import { headingOf } from "./place.js";
import { pageNameOf, recalledWork, workNames } from "./work.js";

const CHECKED_LABELS = { right: "Right", again: "To try again", unattempted: "Not attempted" };
const MARKED_LABELS = { done: "Marked as done", undone: "Not marked as done" };

const countOfStatus = (statuses, wanted) => statuses.filter((status) => status === wanted).length;
const countedExercises = (count) => `${count} exercise${count === 1 ? "" : "s"}`;

// Such as "2 right, 1 to try again, 0 not attempted."
function checkedCounts(statuses) {
  if (!statuses.some((status) => status in CHECKED_LABELS)) return "";
  const counts = Object.entries(CHECKED_LABELS).map(
    ([status, label]) => `${countOfStatus(statuses, status)} ${label.toLowerCase()}`,
  );
  return `${counts.join(", ")}.`;
}

function markedCounts(statuses) {
  const done = countOfStatus(statuses, "done");
  const all = done + countOfStatus(statuses, "undone");
  return all ? `The book cannot check ${countedExercises(all)}: ${done} marked as done.` : "";
}

export function drawChapterTally(place, exercises) {
  const statuses = exercises.map(({ status }) => status);
  const group = (counts, labels) => {
    if (counts) make("b", make("p", place), {}, counts);
    for (const [status, label] of Object.entries(labels)) {
      if (!statuses.includes(status)) continue;
      make("p", place, { class: "book-tally-label" }, `${label}:`);
      const list = make("ul", place);
      for (const { node } of exercises.filter((exercise) => exercise.status === status)) {
        const section = node.closest("section");
        const href = `#${encodeURIComponent(section.id)}`;
        make("a", make("li", list), { href }, headingOf(section));
      }
    }
  };
  place.replaceChildren();
  group(checkedCounts(statuses), CHECKED_LABELS);
  group(markedCounts(statuses), MARKED_LABELS);
}

// The front page has no judges. It trusts a stored status only if the chapter's judge gave it.
function storedStatus(name, judge) {
  const work = recalledWork(name);
  if (!judge) return work.done === true ? "done" : "undone";
  if (!("checked" in work)) return "unattempted";
  if (work.judge !== judge) return "outdated";
  return ["right", "again"].includes(work.status) ? work.status : "unattempted";
}

function contentsCounts(statuses) {
  if (statuses.includes("outdated")) return "This chapter has changed. Open it to see your tally.";
  if (statuses.every((status) => ["unattempted", "undone"].includes(status)))
    return countedExercises(statuses.length);
  return `${checkedCounts(statuses)} ${markedCounts(statuses)}`.trim();
}

// `catalogue` has the exercises of each chapter: see book/exercises.py.
export function drawContentsTally(links, catalogue) {
  for (const link of links) {
    const chapter = pageNameOf(link);
    const exercises = catalogue[decodeURIComponent(chapter)];
    if (!exercises) continue;
    const names = workNames(chapter, exercises);
    const statuses = exercises.map(({ judge }, k) => storedStatus(names[k], judge));
    const item = link.parentElement;
    const counts = item.querySelector(".book-counts") ?? make("span", item, { class: "book-counts" });
    counts.textContent = ` ${contentsCounts(statuses)}`;
  }
}
