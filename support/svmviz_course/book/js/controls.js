// A recorded lab's sliders and switches. Each always stands where the frame on show has it.
import { change, make, write } from "../../../svmviz_labs/js/dom.js";
import { ignoreScrollingFingers } from "./slider_touch.js";

const KEY_STEPS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1, PageUp: 5, PageDown: -5 };

export function addControls(root, player, { controls, options }) {
  const row = make("div", root, { class: "svmviz-controls" });
  const tucked = make("div", options ? root : null, { class: "svmviz-options" });
  const followers = controls.map((control) => {
    const box = make("label", control.tucked ? tucked : row, {
      class: `book-${control.kind} svmviz-control-${control.name}`,
    });
    make("span", box, {}, control.label);
    const set = (to, gesture) => player.act({ do: "set", name: control.name, to, gesture });
    return { slider, checkbox, menu, fixed }[control.kind]({ box, control, player, set });
  });
  const follow = () => {
    const { at, labels } = player.frame;
    followers.forEach((show, k) => show(labels[k], at[controls[k].name]?.[0]));
    for (const button of root.querySelectorAll("[data-action=button]"))
      change(button, "aria-disabled", !player.leadsOn(button.textContent));
  };
  player.addEventListener("frame", follow);
  follow();
}

function slider({ box, control, player, set }) {
  const range = { type: "range", min: 0, max: 1, step: "any", "aria-label": control.label };
  const input = make("input", box, range);
  ignoreScrollingFingers(input);
  const readout = make("b", box, { "aria-hidden": true });
  const step = (by) => player.act({ do: "step", name: control.name, by });
  let gesture = null;
  input.addEventListener("pointerdown", (event) => { gesture = event.timeStamp; });
  input.addEventListener("keydown", (event) => {
    gesture = null;
    if (!(event.key in KEY_STEPS) || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    step(KEY_STEPS[event.key]);
  });
  input.addEventListener("input", () => {
    const [wanted, before] = [input.valueAsNumber, player.scene.id];
    set(wanted, gesture);
    // A screen reader's step can be shorter than the way to the next stop.
    const short = wanted - input.valueAsNumber;
    if (!gesture && player.scene.id === before && Math.abs(short) > 1e-6) step(Math.sign(short));
  });
  return (label, setting) => {
    input.value = setting;
    change(input, "aria-valuetext", label);
    write(readout, label);
  };
}

function checkbox({ box, set }) {
  const input = make("input", null, { type: "checkbox" });
  box.prepend(input);
  input.addEventListener("change", () => set(+input.checked));
  return (_, setting) => { input.checked = !!setting; };
}

function menu({ box, control, set }) {
  const select = make("select", box, { "aria-label": control.label });
  for (const option of control.options) make("option", select, {}, option);
  select.addEventListener("change", () => set(select.selectedIndex));
  return (_, setting) => { select.selectedIndex = setting; };
}

function fixed({ box }) {
  const readout = make("b", box);
  make("i", box, {}, "(fixed in this book)");
  return (label) => write(readout, label);
}
