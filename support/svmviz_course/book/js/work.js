// A reader's work on one exercise, as it is stored. docs/book.md describes the fields.
// Each exercise has a key of its own, so tabs do not write over each other.
import { recalled, remember } from "./storage.js";

// A web server may leave ".html" out of an address.
export function pageNameOf({ pathname }) {
  return pathname.split("/").pop().replace(/\.html$/, "");
}

// The names in the store of a chapter's exercises. Those that share a name are numbered.
export function workNames(chapter, exercises) {
  return exercises.map(({ name }, k) => {
    const earlier = exercises.slice(0, k).filter((other) => other.name === name).length;
    return `exercise ${chapter} ${name}${earlier ? ` ${earlier + 1}` : ""}`;
  });
}

export function recalledWork(name) {
  const work = recalled(name);
  return work?.constructor === Object ? work : {};
}

// Fields that this release does not know are kept.
export function amendWork(name, changes) {
  const before = recalledWork(name);
  const after = { ...before, ...changes };
  if (JSON.stringify(after) !== JSON.stringify(before)) remember(name, after);
}
