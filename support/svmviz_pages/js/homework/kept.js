// What the browser keeps of one student's homework. Later releases must read what earlier ones wrote.
// A key is "svmviz-homework 1 CODE ID NAME". Each part has its own, so two tabs do not undo each other.
import { HOMEWORK_CODE, plainId } from "./variants.js";

const HOMEWORK_KEYS = `svmviz-homework 1 ${HOMEWORK_CODE}`;

export class KeptWork {
  // `onRefusal` is called whenever the browser will not keep something.
  constructor(id, onRefusal) {
    this.prefix = `${HOMEWORK_KEYS} ${plainId(id)} `;
    this.onRefusal = onRefusal;
    this.set("trial", "");
    this.set("trial", undefined);
  }

  // It may be damaged, so check its shape.
  get(name) {
    try {
      return JSON.parse(localStorage.getItem(this.prefix + name));
    } catch {
      return null;
    }
  }

  // Undefined removes it.
  set(name, value) {
    try {
      if (value === undefined) localStorage.removeItem(this.prefix + name);
      else localStorage.setItem(this.prefix + name, JSON.stringify(value));
    } catch {
      this.onRefusal();
    }
  }

  // Calls back with the name of what another tab has changed.
  watch(changed) {
    addEventListener("storage", ({ key }) => {
      if (key?.startsWith(this.prefix)) changed(key.slice(this.prefix.length));
    });
  }
}

// The ID lasts as long as the tab: a reload keeps the student's place, and the next student is asked.
export function idOfTab(id) {
  try {
    if (id !== undefined) sessionStorage.setItem(HOMEWORK_KEYS, id);
    return sessionStorage.getItem(HOMEWORK_KEYS) ?? "";
  } catch {
    return "";
  }
}
