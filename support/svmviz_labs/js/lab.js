// The browser's half of a live lab: its face, joined to the kernel as a widget.
import { onSlides } from "./dom.js";
import { build } from "./ui.js";
import { bringIntoView, findModel, takeMessages, watchKernel } from "./host.js";
import { Link } from "./link.js";
import { watchRoom } from "./room.js";
import { watchSliders } from "./sliders.js";

async function connect(model) {
  const setup = model.get("setup");
  const withModel = async (control) => ({ ...control, widget: await findModel(model, control.id) });
  const controls = await Promise.all(setup.controls.map(withModel));
  const link = new Link(model, controls.filter(({ widget }) => widget));
  const self = await findModel(model, setup.id);
  takeMessages(self);
  watchKernel(model, self, (trouble) => link.report(trouble));
  return { link, setup: { ...setup, controls } };
}

export default () => {
  let connecting;
  return {
    initialize({ model }) {
      // Not awaited: the manager gives out this widget's own model only once this has returned.
      connecting = connect(model);
    },
    async render({ el }) {
      const { link, setup } = await connecting;
      el.classList.add("svmviz-canvas");
      const stop = new AbortController();
      // The box that holds the controls adopts this element a moment after it is rendered.
      const start = () => {
        const root = el.closest(".svmviz");
        if (root) {
          build(el, root, link, setup, stop.signal);
          watchSliders(root, link, setup.controls);
          if (onSlides()) watchRoom(root, link, setup.leastType, stop.signal);
          bringIntoView(root);
        } else if (!stop.signal.aborted) setTimeout(start, 20);
      };
      start();
      return () => stop.abort();
    },
  };
};
