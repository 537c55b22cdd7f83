// One student's questions: keeps their answers, says what cannot be read, and what is left to do.
import { make } from "../../../svmviz_labs/js/dom.js";
import { PartBoxes } from "../boxes.js";
import { setFormulas, watchScrollers } from "../formulas.js";
import { readings } from "../typed.js";
import { askStudent } from "./ask.js";
import { readHandIn, saveHandIn } from "./file.js";
import { idOfTab, KeptWork } from "./kept.js";

export const hook = (name) => document.querySelector(`[data-${name}]`);
const hasText = (work) => [...work.values, work.reason].some((text) => text.trim());

export class HomeworkSheet {
  constructor(id, questions) {
    this.id = id;
    this.kept = new KeptWork(id, () => {
      hook("unkept").hidden = false;
      hook("kept").hidden = true;
    });
    hook("who").textContent = id;
    hook("questions").innerHTML = questions;
    setFormulas(document);
    watchScrollers();
    this.parts = [...document.querySelectorAll(".book-part")].map((form) => this.addPart(form));
    this.savedWork = this.kept.get("saved");
    this.showAll();
    this.kept.watch((name) => this.follow(name));
    hook("leave").addEventListener("click", () => this.changeId());
    hook("forget").addEventListener("click", () => this.forget());
    hook("save").addEventListener("click", () => this.save());
    hook("load").addEventListener("change", async ({ target }) => {
      if (target.files.length) await this.load(target.files[0]);
      target.value = "";
    });
    hook("text").addEventListener("focus", ({ target }) => target.select());
    hook("paste").addEventListener("click", () => this.load(new Blob([hook("text").value])));
    addEventListener("beforeunload", (event) => {
      if (this.wouldLoseWork && !this.isLeaving) event.preventDefault();
    });
  }

  addPart(form) {
    const label = form.closest("[data-question]").dataset.question + form.dataset.numeral;
    const remark = make("p", null, { class: "homework-remark", role: "status" });
    form.querySelector(".book-row").after(remark);
    form.id = `part-${label}`;
    const part = { label, remark };
    part.boxes = new PartBoxes(form, () => {
      this.kept.set(label, part.boxes.work);
      this.showSaved();
    });
    part.boxes.fill(this.kept.get(label));
    const review = (hasLeft) => {
      this.showRemark(part, hasLeft);
      this.showSummary();
    };
    form.addEventListener("focusout", ({ relatedTarget }) => review(!form.contains(relatedTarget)));
    form.addEventListener("change", () => review(false));
    form.addEventListener("keydown", ({ key, target }) => {
      if (key === "Enter" && target.localName === "input") review(true);
    });
    return part;
  }

  // While the student is still in a part, its empty boxes are no fault.
  showRemark(part, hasLeft = true) {
    const { boxes, remark } = part;
    part.complaint = boxes.isEmpty ? "" : boxes.complaint;
    const values = boxes.work.values.map((text) => text.trim());
    const isTooSoon = !hasLeft && !boxes.hasUnreadNumber;
    const complaint = isTooSoon ? "" : part.complaint;
    remark.textContent = complaint || readings(values.filter(Boolean));
    boxes.form.classList.toggle("homework-unread", Boolean(complaint));
  }

  showSummary() {
    const begun = this.parts.filter(({ boxes }) => !boxes.isEmpty);
    const answered = begun.filter(({ complaint }) => !complaint);
    const lists = {
      "No answer yet:": this.parts.filter(({ boxes }) => boxes.isEmpty),
      "A box is empty, or cannot be read:": begun.filter(({ complaint }) => complaint),
      "Your reason is missing:": begun.filter(({ boxes }) => boxes.reason && !boxes.reason.value.trim()),
    };
    const summary = make("div");
    make("p", summary, {}, `You have answered ${answered.length} of ${this.parts.length} parts.`);
    for (const [heading, parts] of Object.entries(lists)) {
      if (!parts.length) continue;
      const line = make("p", summary, {}, heading);
      for (const { label } of parts) line.append(" ", make("a", null, { href: `#part-${label}` }, label));
    }
    // To replace a link while it is being pressed would lose the press.
    if (!summary.isEqualNode(hook("summary").firstChild)) hook("summary").replaceChildren(summary);
  }

  showSaved() {
    const isOutOfDate = this.savedWork && this.hasUnsavedWork;
    const again = "You have changed an answer since you saved. Save again, and hand in the new file.";
    hook("saved").textContent = isOutOfDate ? again : "";
  }

  showAll() {
    for (const part of this.parts) this.showRemark(part);
    this.showSummary();
    this.showSaved();
  }

  get work() {
    return JSON.stringify(this.parts.map(({ boxes }) => boxes.work));
  }

  get hasUnsavedWork() {
    return this.savedWork ? this.work !== this.savedWork : this.hasWork;
  }

  get hasWork() {
    return this.parts.some(({ boxes }) => hasText(boxes.work));
  }

  // Also after saving: a frame may have refused the file, and the page cannot tell.
  get wouldLoseWork() {
    return !hook("unkept").hidden && this.hasWork;
  }

  // Another tab has changed what is kept under this name.
  follow(name) {
    this.parts.find(({ label }) => label === name)?.boxes.fill(this.kept.get(name));
    this.savedWork = this.kept.get("saved");
    this.showAll();
  }

  save() {
    this.showAll();
    const { name, text } = saveHandIn(this.id, this.parts);
    hook("text").value = text;
    this.savedWork = this.work;
    this.kept.set("saved", this.savedWork);
    hook("saved").textContent =
      `Look for ${name} in your downloads, and hand it in. If you have saved before, hand in the newest. ` +
      "If it is not there, see “If no file is saved”, below.";
  }

  // A part that is empty in the file keeps what is here.
  async load(file) {
    const { work, complaint } = await readHandIn(file, this.id);
    hook("loaded").textContent = complaint ?? "";
    if (complaint) return;
    const changes = [];
    for (const part of this.parts) {
      const own = part.boxes.work;
      const loaded = part.boxes.usable(work.get(part.label));
      const differs = JSON.stringify(loaded) !== JSON.stringify(own);
      if (hasText(loaded) && differs) changes.push({ part, loaded, replaces: hasText(own) });
    }
    const replaced = changes.filter(({ replaces }) => replaces).map(({ part }) => part.label);
    const question = `The saved answers to ${replaced.join(", ")} are not the ones on this page.`;
    const mayReplace = !replaced.length || (await askStudent(question, "Use the saved ones", "Keep this page's"));
    const taken = changes.filter(({ replaces }) => mayReplace || !replaces);
    for (const { part, loaded } of taken) {
      part.boxes.fill(loaded);
      this.kept.set(part.label, loaded);
    }
    this.showAll();
    hook("loaded").textContent = `Parts filled in from the saved answers: ${taken.length}.`;
  }

  async forget() {
    const loss = this.hasUnsavedWork ? "You have answers that are not in a saved file. " : "";
    if (!(await askStudent(`${loss}Remove your answers from this browser?`, "Remove", "Keep"))) return;
    for (const name of [...this.parts.map(({ label }) => label), "saved"]) this.kept.set(name, undefined);
    this.restart();
  }

  async changeId() {
    const question = "This browser cannot keep your answers. Check that you have them in a file before you leave.";
    if (!this.wouldLoseWork || (await askStudent(question, "Leave", "Stay"))) this.restart();
  }

  restart() {
    this.isLeaving = true;
    idOfTab("");
    location.reload();
  }
}
