// What a reader sees of a lab: it shows the frames of a link, and tells the link what the reader did.
// The link leads to a kernel (link.js), or to a recording in the web book.
import { change, letterOf, make, onSlides } from "./dom.js";
import { Handles } from "./handles.js";
import { Notes } from "./notes.js";
import { Picture } from "./picture.js";
import { Toolbar } from "./toolbar.js";
import { Tour } from "./tour.js";

export const NARROW = 570; // px; in less, the picture's text would be too small to read
const WRITING = "textarea, [contenteditable=true], input:is([type=text], [type=number])";

export function build(el, root, link, setup, signal) {
  const stage = make("div", null, { class: "svmviz-stage" });
  const area = make("div", stage, { class: "svmviz-figure-area" });
  const figure = make("div", area, { class: "svmviz-figure" });
  const picture = new Picture(figure);
  const hint = (text) => notes.showHint(text);
  const handles = new Handles({ root, figure, picture, link, ...setup, changed: showPoint, hint });
  const tour = new Tour({ root, link, ...setup });
  const toolbar = new Toolbar({ root, el, stage, link, setup, handles, tour });
  el.append(stage);
  const hover = (name, row) =>
    handles.hover(handles.sets.flat().find((node) => node.set.name === name && node.row === row));
  const notes = new Notes({ root, el, stage, ...setup, hover });

  function showPoint() {
    const { hovered, selected } = handles;
    const keyed = selected?.matches(":focus-visible") ? selected : null;
    notes.showPoint(hovered?.isConnected ? hovered : keyed);
    toolbar.showPoint(handles.target);
  }

  function draw() {
    const { frame, latest } = link;
    change(stage, "style", `--ratio: ${frame.size[0] / frame.size[1]}`);
    change(root, "data-narrow", latest.narrow);
    change(root, "data-table-below", frame.tableBelow);
    change(root, "data-kernel", link.kernelStatus);
    picture.show(frame);
    notes.show(link, tour);
    handles.show(frame.handles);
    toolbar.show(link);
    showPoint();
  }

  let narrow;
  const resized = new ResizeObserver(() => {
    const now = root.offsetWidth < NARROW && !onSlides(); // a slide shrinks as a whole
    if (!root.offsetWidth || now === (narrow ?? link.latest.narrow)) return;
    narrow = now;
    link.act({ do: "narrow", on: narrow });
  });
  resized.observe(root);
  signal.addEventListener("abort", () => resized.disconnect());
  link.addEventListener("frame", draw, { signal });
  link.addEventListener("reply", ({ detail }) => toolbar.reply(detail), { signal });

  watchKeys({ root, link, hint });
  // Some clicks, such as one on a cell's prompt, would leave the focus and so the keys here.
  const leave = ({ target }) => {
    if (root.contains(target) || !root.contains(document.activeElement)) return;
    document.activeElement.blur();
    target.closest?.("[tabindex]")?.focus({ preventScroll: true });
  };
  document.addEventListener("pointerdown", leave, { capture: true, signal });
  for (const [name, value] of Object.entries({ role: "group", "aria-label": "Lab", tabindex: -1 }))
    root.setAttribute(name, value);
  Object.assign(root, { link, tour }); // for the slides, and for tests to wait on
  signal.addEventListener("abort", () => tour.cancel());
  draw();
}

// Which keys a lab keeps from the page around it. `hint(text)` tells the reader why a key did nothing.
function watchKeys({ root, link, hint }) {
  function undo() {
    if (link.latest.undo || link.pending.length) link.act({ do: "undo" });
    else hint("There is nothing to undo.");
  }

  function redo() {
    if (link.recorded) hint("A lab has Undo here, but no Redo. Make the change again.");
    else if (link.latest.redo || link.pending.length) link.act({ do: "redo" });
    else hint("There is nothing to redo.");
  }

  // JupyterLab and slides have their own uses for plain keys. The page keys stay theirs.
  root.addEventListener("keydown", (event) => {
    const command = event.ctrlKey || event.metaKey;
    const theirs = command || (event.shiftKey && event.key === "Enter");
    if (!theirs && !["PageUp", "PageDown", "Escape"].includes(event.key)) event.stopPropagation();

    const letter = letterOf(event);
    if (!command || event.altKey || !["z", "y"].includes(letter)) return;
    event.stopPropagation(); // or JupyterLab would undo something in the notebook
    if (event.target.closest(WRITING)) return;
    event.preventDefault();
    if (letter === "z" && !event.shiftKey) undo();
    else redo();
  });
}
