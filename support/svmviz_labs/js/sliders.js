// What a lab adds to ipywidgets' sliders: moves that do not wait, typed values, and names.
import { change } from "./dom.js";
import { onSlide } from "./host.js";

export function watchSliders(root, link, controls) {
  const sliders = controls.filter((control) => control.slider);
  const boxOf = ({ name }) => root.querySelector(`.svmviz-control-${CSS.escape(name)}`);
  const sliderAt = (node) => sliders.find((slider) => node && boxOf(slider)?.contains(node));
  const listen = (type, listener) => root.addEventListener(type, listener, { capture: true });

  // A slider's own widget allows one message in flight, so its moves also go as a drag's do.
  let gesture;
  const startGesture = (event) => {
    gesture = event.type === "pointerdown" ? Math.floor(event.timeStamp) + 1 : undefined;
    const slider = sliderAt(event.target);
    if (!slider?.widget || !boxOf(slider).matches(".svmviz-continuous")) return;
    const { name, widget, trait } = slider;
    onSlide(boxOf(slider), widget, (setting) => {
      if (setting === widget.get(trait)) return;
      widget.set(trait, setting);
      link.move({ do: "slide", name, setting, gesture });
      widget.save_changes();
    });
  };
  listen("pointerdown", startGesture);
  listen("keydown", startGesture);
  listen("pointerup", () => link.flush());

  // ipywidgets would read 0,5 as 0, and move a value that is out of range without a word.
  let beforeTyping;
  const typed = (event) => {
    const box = event.target;
    const slider = box.matches(".widget-readout") && sliderAt(box);
    if (!slider || (event.key && event.key !== "Enter")) return;
    event.stopPropagation();
    event.preventDefault();
    if (beforeTyping === undefined) return;
    link.act({ do: "type", name: slider.name, text: box.textContent });
    box.textContent = beforeTyping;
    beforeTyping = undefined;
  };
  listen("beforeinput", ({ target }) => {
    if (target.matches(".widget-readout")) beforeTyping ??= target.textContent;
  });
  listen("keydown", typed);
  listen("blur", typed);

  // Frames are prefetched for the slider under the pointer, or else for the one with the focus.
  let pointed, focused, prefetching;
  const watch = (type, note) => root.addEventListener(type, (event) => {
    note(event);
    const slider = pointed ?? focused;
    if (slider !== prefetching) link.prefetch(slider?.widget ? slider.name : null);
    prefetching = slider;
  });
  watch("pointerover", ({ target }) => { pointed = sliderAt(target); });
  watch("pointerleave", () => { pointed = undefined; });
  watch("focusin", ({ target }) => { focused = sliderAt(target); });
  watch("focusout", ({ relatedTarget }) => { focused = sliderAt(relatedTarget); });

  // The controls are rendered later than this view, and rewrite their readouts as they move.
  const observer = new MutationObserver(watchRows);
  function watchRows() {
    for (const row of root.querySelectorAll(":scope > :is(.svmviz-controls, .svmviz-options)")) {
      observer.observe(row, { childList: true, subtree: true });
      row.querySelectorAll(".widget-slider, .widget-hslider").forEach(nameSlider);
    }
  }
  observer.observe(root, { childList: true });
  watchRows();
}

// ipywidgets leaves its sliders and typed readouts without names.
function nameSlider(control) {
  const name = control.querySelector(".widget-label")?.textContent ?? "";
  const readout = control.querySelector(".widget-readout");
  change(readout, "role", "textbox");
  change(readout, "aria-label", `${name}: type a value`);
  for (const handle of control.querySelectorAll(".noUi-handle")) {
    change(handle, "aria-label", name);
    if (readout) change(handle, "aria-valuetext", readout.textContent);
  }
}
