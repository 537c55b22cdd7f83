// Puts the playground into its box. Only the pages that have one load this script.
import { make } from "../../../../svmviz_labs/js/dom.js";
import { build, NARROW } from "../../../../svmviz_labs/js/ui.js";
import { addControls } from "../controls.js";
import { followAddress } from "./history.js";
import { PlaygroundLink } from "./link.js";
import { PRESET_SCENES } from "./presets.js";
import { offerRelevantControls, PLAYGROUND_CONTROLS } from "./settings.js";

const PLAYGROUND_SETUP = {
  controls: PLAYGROUND_CONTROLS,
  presets: Object.keys(PRESET_SCENES),
  buttons: [],
  editable: true,
  movable: true,
  solvedInPage: true,
};

function startPlayground(box) {
  const link = new PlaygroundLink(box.clientWidth < NARROW);
  followAddress(link);
  const root = make("div", null, { class: "svmviz" });
  box.replaceChildren(root);
  const el = make("div", root, { class: "svmviz-canvas" });
  build(el, root, link, PLAYGROUND_SETUP, new AbortController().signal);
  root.setAttribute("aria-label", "Playground");
  addControls(root, link, PLAYGROUND_SETUP);
  link.addEventListener("frame", () => offerRelevantControls(root, link.scene));
  offerRelevantControls(root, link.scene);
}

startPlayground(document.querySelector(".book-playground"));
