// One handle per movable point, for mouse, finger and keyboard. Handles outlive frames.
// A point is selected only while the focus is in its lab, so a selected point has the keys.
import { change, letterOf, make } from "./dom.js";

const KEYS = "Arrow keys move it (Shift: further). N and P go to the next and previous point.";
const EDIT_KEYS = " A adds a point, R relabels, Delete deletes.";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const EDITS = { a: "add", r: "relabel", Delete: "delete", Backspace: "delete" };
const TYPING = "select, textarea, input:not([type=checkbox], [type=range]), [contenteditable=true]";
const USES_ARROWS = "[role=slider], [type=range], .svmviz-table";
const SELECT_FIRST = "First select a point: click one, or press N.";

export class Handles {
  sets = []; // the handles' nodes, in a list for each of the frame's sets of handles

  // `changed()` is called when another point is selected or hovered, and `hint(text)` when a key
  // can do nothing.
  constructor({ root, figure, picture, link, editable, changed, hint }) {
    Object.assign(this, { root, figure, picture, link, editable, changed, hint });
    this.help = KEYS + (editable ? EDIT_KEYS : "");
    figure.addEventListener("pointerdown", (event) => this.startDrag(event));
    figure.addEventListener("pointermove", (event) => this.onPointerMove(event));
    figure.addEventListener("pointerleave", () => this.hover(null));
    figure.addEventListener("lostpointercapture", () => this.endDrag());
    figure.addEventListener("touchstart", (event) => {
      if (this.dragged) event.preventDefault();
    });
    figure.addEventListener("focusin", ({ target }) => {
      if (target.set) this.select(target);
    });
    figure.addEventListener("dblclick", (event) => {
      const to = this.pointerPlace(event);
      if (this.nearest(event)) this.edit("relabel");
      else this.edit("add", { to }, this.target ?? this.nearest(event, 1e9));
    });
    root.addEventListener("keydown", (event) => this.onKey(event));
    root.addEventListener("focusout", ({ relatedTarget }) => {
      if (document.hasFocus() && !root.contains(relatedTarget)) this.deselect();
    });
  }

  // The point that keys and tools act on: one just added is the last row, even before it shows.
  get target() {
    return this.added ?? this.selected;
  }

  show(sets) {
    sets.forEach((set, s) => {
      this.sets[s] ??= [];
      this.showSet(set, this.sets[s]);
    });
    if (this.added && !this.link.pending.some(({ n }) => n === this.added.n)) {
      const node = this.added.peers.at(-1);
      this.added = null;
      if (!this.link.latest.refusal) node?.focus({ preventScroll: true });
    }
  }

  showSet(set, nodes) {
    const { pending, recorded } = this.link;
    if (nodes.indexOf(this.selected) >= set.rows.length) this.deselect();
    while (nodes.length > set.rows.length) nodes.pop().remove();
    set.rows.forEach((row, i) => {
      nodes[i] ??= make("div", this.figure, {
        class: "svmviz-handle", role: "button", tabindex: -1, "data-name": set.name,
        "aria-roledescription": "movable point", "aria-description": this.help,
      });
      const node = Object.assign(nodes[i], { set, row, peers: nodes });
      this.setLabel(node, set.values[i]);
      // A dragged handle stays with the pointer until the kernel has answered all of its moves.
      const waiting = node.gesture && pending.some((action) => action.gesture === node.gesture);
      if (recorded || (node !== this.dragged && !waiting)) this.put(node, set.places[i]);
    });
    if (nodes.length && !nodes.some((node) => node.tabIndex === 0)) nodes[0].tabIndex = 0;
  }

  setLabel(node, values) {
    const { set, row } = node;
    const labelKey = `${[row, values, set.labels?.[row], set.rows.length > 1]}`;
    if (node.labelKey === labelKey) return;
    node.labelKey = labelKey;
    const at = values.map((value) => `${+value.toPrecision(6)}`.replace("-", "−")).join(", ");
    const noun = set.rows.length > 1 ? `${set.noun} ${row}` : set.noun;
    node.label = `${noun} at (${at})${set.labels ? `, class ${set.labels[row]}` : ""}`;
    change(node, "aria-label", node.label);
    change(node, "data-point", row);
  }

  put(node, [x, y]) {
    if (node.place?.[0] === x && node.place[1] === y) return;
    node.place = [x, y];
    const [right, up] = node.place.map((share) => 100 * Math.min(1, Math.max(0, share)));
    node.style.translate = `${right}cqw ${-up}cqh`;
  }

  pointerPlace({ clientX, clientY }) {
    const box = this.figure.getBoundingClientRect();
    return [(clientX - box.left) / box.width, (box.bottom - clientY) / box.height];
  }

  // In a crowd the handles overlap, so the nearest wins rather than the topmost.
  nearest(event, reach = event.pointerType === "touch" ? 26 : 16) {
    const [x, y] = this.pointerPlace(event);
    const { width, height } = this.figure.getBoundingClientRect();
    const nodes = this.sets.flat();
    let best = { distance: reach };
    for (const node of nodes) {
      const distance = Math.hypot((node.place[0] - x) * width, (node.place[1] - y) * height);
      if (distance <= best.distance) best = { node, distance };
    }
    const byBody = ({ set }) => set.body && this.picture.touches(set.body, event, 0.6 * reach);
    return best.node ?? nodes.find(byBody);
  }

  // The focus stays in the lab, or the next key would be one of JupyterLab's commands.
  deselect() {
    const node = this.selected;
    this.selected = this.added = null;
    node?.classList.remove("svmviz-selected");
    if (node && node === document.activeElement) this.root.focus({ preventScroll: true });
    this.hover(null);
    this.changed();
  }

  select(node) {
    this.selected?.classList.remove("svmviz-selected");
    for (const peer of node.peers) if (peer.tabIndex === 0) peer.tabIndex = -1;
    node.tabIndex = 0;
    node.classList.add("svmviz-selected");
    this.selected = node;
    this.added = null;
    this.changed();
  }

  hover(node) {
    if (node === this.hovered) return;
    this.hovered?.classList.remove("svmviz-hovered");
    node?.classList.add("svmviz-hovered");
    const cursor = node?.set.body ? "grab" : "";
    if (this.figure.style.cursor !== cursor) this.figure.style.cursor = cursor;
    this.hovered = node;
    this.changed();
  }

  startDrag(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    const node = this.nearest(event);
    event.preventDefault();
    (node ?? this.selected ?? this.root).focus({ preventScroll: true, focusVisible: false });
    if (!node) return;
    this.figure.setPointerCapture(event.pointerId);
    this.select(node);
    this.hover(node);
    const [x, y] = this.pointerPlace(event);
    this.drag = { dx: node.place[0] - x, dy: node.place[1] - y, from: event, moved: false };
    node.gesture = Math.floor(event.timeStamp) + 1;
    this.dragged = node;
  }

  onPointerMove(event) {
    const { dragged: node, drag } = this;
    if (!node) return this.hover(this.nearest(event));
    // A click that only selects must not shift the point.
    const travel = Math.hypot(event.clientX - drag.from.clientX, event.clientY - drag.from.clientY);
    drag.moved ||= travel > 2;
    if (!drag.moved) return;
    const [x, y] = this.pointerPlace(event);
    this.put(node, [x + drag.dx, y + drag.dy]);
    this.link.move(this.action("move", node, { to: node.place, gesture: node.gesture }));
  }

  endDrag() {
    this.dragged = null;
    this.link.flush();
    this.show(this.link.frame.handles);
  }

  action(verb, { set, row }, details) {
    return { do: verb, name: set.name, panel: set.panel, row, ...details };
  }

  edit(verb, details = { by: [2, 2] }, chosen = this.target) {
    const labelled = (node) => node?.set.labels;
    const node = verb === "add" && !labelled(chosen) ? this.sets.flat().find(labelled) : chosen;
    if (!labelled(node)) return;
    const n = this.link.act(this.action(verb, node, details));
    if (verb !== "relabel") this.deselect();
    if (verb === "add") this.added = { n, set: node.set, peers: node.peers, row: -1 };
  }

  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest(TYPING)) return;
    const key = letterOf(event);
    if (key === "n" || key === "p") this.selectNext(key === "n" ? 1 : -1);
    else if (key in ARROWS && !event.target.closest(USES_ARROWS)) {
      if (!this.sets.flat().length) return; // the page scrolls
      this.nudge(ARROWS[key].map((step) => step * (event.shiftKey ? 5 : 1)));
    } else if (key in EDITS) this.editByKey(EDITS[key]);
    else if (key !== " " || !event.target.set) return;
    event.preventDefault();
  }

  // The next point is in the same set, unless that has only the one.
  selectNext(by) {
    const node = this.target;
    const peers = node?.peers.length > 1 ? node.peers : this.sets.flat();
    if (!peers.length) return this.hint("This lab has no point to select.");
    const next = peers.at(node ? (peers.indexOf(node) + by) % peers.length : 0);
    if (next === document.activeElement) this.hint("This is the only point that can be moved.");
    next.focus({ preventScroll: true });
  }

  nudge(by) {
    if (this.target) this.link.act(this.action("nudge", this.target, { by }));
    else this.hint(SELECT_FIRST);
  }

  editByKey(verb) {
    const node = this.target;
    if (!this.editable) {
      const where = this.link.recorded ? "a recording" : "this lab";
      this.hint(`In ${where}, points cannot be added, relabelled or deleted.`);
    } else if (verb === "add" || node?.set.labels) this.edit(verb);
    else this.hint(node ? "Only a point of the data can be relabelled or deleted." : SELECT_FIRST);
  }
}
