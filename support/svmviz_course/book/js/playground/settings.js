// The playground's controls, in the form that controls.js takes.
import { reveal } from "../../../../svmviz_labs/js/dom.js";
import { forReading } from "./report.js";
import { KERNEL_NAMES, nearestStop, SLIDER_STOPS } from "./scene.js";

export const PLAYGROUND_CONTROLS = [
  { name: "kernel", kind: "menu", label: "kernel", options: Object.values(KERNEL_NAMES) },
  { name: "hard", kind: "checkbox", label: "hard margin" },
  { name: "C", kind: "slider", label: "C" },
  { name: "gamma", kind: "slider", label: "γ" },
  { name: "degree", kind: "slider", label: "degree" },
];

// Where each control stands, and what is written beside it.
export function settingsOnShow(scene) {
  const at = { kernel: [Object.keys(KERNEL_NAMES).indexOf(scene.kernel)], hard: [+scene.hard] };
  const written = {};
  for (const [name, stops] of Object.entries(SLIDER_STOPS)) {
    at[name] = [nearestStop(name, scene[name]) / (stops.length - 1)];
    written[name] = forReading(name === "C" && scene.hard ? Infinity : scene[name]);
  }
  return { at, labels: PLAYGROUND_CONTROLS.map(({ name }) => written[name]) };
}

export function offerRelevantControls(root, { kernel, hard }) {
  reveal(root.querySelector(".svmviz-control-gamma"), kernel === "rbf");
  reveal(root.querySelector(".svmviz-control-degree"), kernel === "polynomial");
  root.querySelector(".svmviz-control-C input").toggleAttribute("disabled", hard);
}
