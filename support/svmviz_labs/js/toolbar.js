// The row of tools, its two drop-down panels, and what Copy and Save bring back.
import { change, make, onSlides, reveal, write } from "./dom.js";

export class Toolbar {
  tools = {};
  asked = new Set(); // the numbers of this view's own requests to copy or save

  constructor({ root, el, stage, link, setup, handles, tour }) {
    Object.assign(this, { root, stage, link, handles, tour, names: setup.presets });
    const bar = make("div", el, { class: "svmviz-toolbar" });
    if (tour.steps) this.showMe(bar);
    if (setup.presets.length) this.presets(bar);
    for (const name of setup.buttons)
      this.button(bar, "button", name, () => link.act({ do: "button", name }));
    if (setup.editable) this.edits(bar);
    make("span", bar, { class: "svmviz-gap" });
    this.button(bar, "undo", "Undo");
    this.button(bar, "reset", "Reset", () => this.restart({ do: "reset" }));
    this.button(bar, "table", "Table").hidden = true;
    if (setup.options) this.button(bar, "options", "Options", () => this.open("options"));
    const menu = link.recorded ? null : this.menu(bar, setup);
    if (document.fullscreenEnabled) {
      // A slide's lab all but fills the screen already, and its row of tools has little space.
      this.button(onSlides() ? menu : bar, "fullscreen", "Full screen", () =>
        document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen());
    }
    root.addEventListener("pointerdown", ({ target }) => {
      if (!target.closest(".svmviz-menu, .svmviz-options, [aria-expanded]")) this.open("");
    });
    root.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || !(root.dataset.open || this.source)) return;
      event.stopPropagation();
      this.tools[root.dataset.open || "more"].focus();
      this.open("");
      this.closeSource();
    });
    this.open("");
  }

  button(parent, name, label, click = () => this.link.act({ do: name })) {
    this.tools[name] = make("button", parent, { type: "button", "data-action": name }, label);
    this.tools[name].addEventListener("click", click);
    return this.tools[name];
  }

  restart(action) {
    this.handles.deselect();
    this.link.act(action);
  }

  showMe(bar) {
    const { tour } = this;
    const go = (step) => {
      this.handles.deselect();
      tour.go(step);
      this.show(this.link);
    };
    this.button(bar, "tour", "Show me", () => go(tour.next > tour.steps ? 1 : tour.next));
    const back = this.button(bar, "tour-back", "‹", () => {
      if (tour.step > 1) go(tour.step - 1);
    });
    for (const name of ["aria-label", "title"]) change(back, name, "The step before");
  }

  // The first option names a preset that has been changed, so that it can be chosen afresh below.
  presets(bar) {
    const select = make("select", bar, { "aria-label": "Preset", "data-action": "preset" });
    this.chosen = make("option", select, { value: "", hidden: "" });
    for (const name of this.names) make("option", select, { value: name }, name);
    select.addEventListener("change", () => {
      if (select.value) this.restart({ do: "preset", name: select.value });
    });
    this.tools.preset = select;
  }

  edits(bar) {
    const titles = {
      Add: "Add a point beside the selected one, or double-click where you want it",
      Relabel: "Give the selected point the other class, or double-click the point",
      Delete: "Delete the selected point",
    };
    for (const [label, title] of Object.entries(titles)) {
      const verb = label.toLowerCase();
      this.button(bar, verb, label, () => {
        if (verb === "delete") this.root.focus({ preventScroll: true }); // this button goes grey
        this.handles.edit(verb);
      }).title = title;
    }
  }

  // A lab that is `solvedInPage` has an address, and no Python to hide, pin or save its picture.
  menu(bar, { movable, pinButton, solvedInPage }) {
    this.button(bar, "more", "More", () => this.open("more"));
    const menu = make("div", bar, { class: "svmviz-menu" });
    const ask = (action) => () => this.asked.add(this.link.act(action));
    this.button(menu, "redo", "Redo");
    if (!solvedInPage) {
      this.button(menu, "hide", "Hide the solution");
      this.button(menu, "pin", pinButton);
    }
    if (movable) this.button(menu, "snap", "Snap to a grid");
    this.button(menu, "copy", "Copy as Python", ask({ do: "copy" }));
    if (solvedInPage) this.button(menu, "copy-link", "Copy link", ask({ do: "copy-link" }));
    for (const format of solvedInPage ? [] : ["svg", "pdf", "png"])
      this.button(menu, `save-${format}`, `Save as ${format.toUpperCase()}`, ask({ do: "save", format }));
    if (movable) make("p", menu, {}, `Tab to a point. ${this.handles.help} Ctrl+Z undoes.`);
    menu.addEventListener("click", () => {
      this.tools.more.focus();
      this.open("");
    });
    return menu;
  }

  // Opens one of the two drop-down panels, or closes both.
  open(panel) {
    const { root } = this;
    change(root, "data-open", root.dataset.open === panel ? "" : panel);
    for (const name of ["options", "more"])
      change(this.tools[name], "aria-expanded", root.dataset.open === name);
    if (root.dataset.open === "options")
      root.querySelector(".svmviz-options :is(input, select, button, [tabindex])")?.focus();
  }

  show({ frame, latest, pending }) {
    const { tools } = this;
    const { step, steps } = this.tour;
    if (steps) {
      const next = `${step}/${steps} ${this.tour.next <= steps ? "Next" : "Again"}`;
      write(tools.tour, step ? next : "Show me");
      change(tools["tour-back"], "aria-disabled", step < 2);
    }
    if (frame.table.length || latest.on.table) reveal(tools.table, true);
    reveal(tools.pin, frame.pinnable || latest.on.pin);
    change(tools.undo, "aria-disabled", !latest.undo);
    change(tools.redo, "aria-disabled", !latest.redo);
    for (const [name, on] of Object.entries(latest.on)) change(tools[name], "aria-pressed", on);
    if (!tools.preset || pending.some((action) => action.do === "preset")) return;
    write(this.chosen, (latest.preset || "Presets…") + (latest.edited ? ", edited" : ""));
    change(this.chosen, "value", latest.preset);
    const index = latest.fresh ? this.names.indexOf(latest.preset) + 1 : 0;
    if (tools.preset.selectedIndex !== index) tools.preset.selectedIndex = index;
  }

  showPoint(node) {
    for (const name of ["relabel", "delete"])
      this.tools[name]?.toggleAttribute("disabled", !node?.set.labels);
  }

  reply({ n, source, label = "This lab as Python", format, buffers }) {
    if (!this.asked.delete(n)) return;
    if (format) {
      const href = URL.createObjectURL(new Blob(buffers));
      make("a", null, { href, download: `lab.${format}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60000);
      return;
    }
    // Shown as well as copied, because a page served without HTTPS has no clipboard.
    this.closeSource();
    this.source = make("div", this.stage, { class: "svmviz-source" });
    const area = make("textarea", this.source, { readonly: "", "aria-label": label }, source);
    const done = make("button", this.source, { type: "button" }, "Copy the text, then close");
    done.addEventListener("click", () => {
      this.tools.more.focus();
      this.closeSource();
    });
    area.focus();
    area.select();
    navigator.clipboard?.writeText(source).then(() => write(done, "Copied. Close"), () => {});
  }

  closeSource() {
    this.source?.remove();
    this.source = null;
  }
}
