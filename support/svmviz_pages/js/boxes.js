// The boxes of one part of a question, as svmlessons/questions/boxes.py writes them. Nothing here knows an answer.
import { readNumber } from "./numbers.js";
import { complaintAbout } from "./typed.js";

export class PartBoxes {
  // `onChange(isReasoning)` is called after the reader changes a box or the reasoning.
  constructor(form, onChange) {
    this.form = form;
    this.numeral = form.dataset.numeral;
    this.fields = [...form.querySelectorAll("[data-part]")];
    this.none = form.querySelector("[data-none]");
    this.reason = form.querySelector("textarea");
    form.addEventListener("submit", (event) => event.preventDefault());
    form.querySelector("fieldset").addEventListener("input", ({ target }) => {
      if (this.none && target !== this.reason) this.tick(target);
      onChange(target === this.reason);
    });
    this.fill({});
  }

  // No tick at all is no answer. It differs from "none", which is 0 for every point.
  tick(target) {
    const ticks = this.fields.map((field) => field.checked && target !== this.none);
    const isAnswered = ticks.includes(true) || (target === this.none && target.checked);
    this.setValues(ticks.map((ticked) => (isAnswered ? `${Number(ticked)}` : "")));
  }

  setValues(values) {
    for (const [k, field] of this.fields.entries()) {
      field.value = values[k];
      if (this.none) field.checked = field.value === "1";
    }
    if (this.none) this.none.checked = this.fields.every((field) => field.value === "0");
  }

  get work() {
    return { values: this.fields.map((field) => field.value), reason: this.reason?.value ?? "" };
  }

  // Stored work may be damaged.
  usable(work) {
    const text = (value) => (typeof value === "string" ? value : "");
    return { values: this.fields.map((_, k) => text(work?.values?.[k])), reason: text(work?.reason) };
  }

  fill(work) {
    const { values, reason } = this.usable(work);
    this.setValues(values);
    if (this.reason) this.reason.value = reason;
  }

  get hasUnreadNumber() {
    return this.fields.some(({ value }) => value.trim() && Number.isNaN(readNumber(value)));
  }

  get isEmpty() {
    return this.fields.every((field) => !field.value.trim());
  }

  // Why the boxes cannot be read, or "".
  get complaint() {
    if (this.none && this.isEmpty) return "Tick some points, or tick “none”.";
    return complaintAbout(this.form, this.fields);
  }

  focus() {
    this.form.scrollIntoView();
    this.fields[0].focus({ preventScroll: true });
  }

  lock() {
    for (const field of this.form.querySelectorAll("fieldset :is(input, select, textarea)")) {
      if (field.matches("select, [type=checkbox]")) field.disabled = true;
      else field.readOnly = true;
    }
  }
}
