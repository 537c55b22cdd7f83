// The browser's half of a live lab: ui.js, joined to the kernel as a widget.
import { onSlides } from "./dom.js";
import { fitToSlide } from "./fit.js";
import { bringIntoView, findModel, keepInCell, takeMessages, watchKernel } from "./host.js";
import { Link } from "./link.js";
import { watchSliders } from "./sliders.js";
import { build } from "./ui.js";

async function connect(model) {
  const setup = model.get("setup");
  const withModel = async (control) => ({ ...control, widget: await findModel(model, control.id) });
  const controls = await Promise.all(setup.controls.map(withModel));
  const link = new Link(model, controls.filter(({ widget }) => widget));
  const self = await findModel(model, setup.id);
  takeMessages(self);
  watchKernel(model, self, (status) => link.report(status));
  return { link, setup: { ...setup, controls } };
}

export default () => {
  let connecting;
  return {
    initialize({ model }) {
      // Not awaited: the manager gives out this widget's own model only once this has returned.
      connecting = connect(model);
    },
    async render({ model, el }) {
      const { link, setup } = await connecting;
      keepInCell(model, el, (found) => link.send({ found }));
      el.classList.add("svmviz-canvas");
      const removed = new AbortController();
      // The box that holds the controls adopts this element a moment after it is rendered.
      const start = () => {
        const root = el.closest(".svmviz");
        if (root) {
          build(el, root, link, setup, removed.signal);
          watchSliders(root, link, setup.controls);
          if (onSlides()) fitToSlide(root, link, setup.minFont, removed.signal);
          bringIntoView(root);
        } else if (!removed.signal.aborted) setTimeout(start, 20);
      };
      start();
      return () => removed.abort();
    },
  };
};
