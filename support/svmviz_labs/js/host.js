// All that a lab needs from the insides of anywidget, ipywidgets and JupyterLab. Each function
// says how the lab carries on where its part is missing.

// The model of another widget. Without it, a slider reports only when it is let go.
export async function findModel(model, id) {
  return model.widget_manager?.get_model?.(id);
}

// anywidget gives up on a widget that took two seconds to load, as a busy laptop can, and drops
// its messages for ever after. This one has loaded, so it takes them directly. Without this, such
// a lab needs its cell run again.
export function takeMessages(self) {
  const deliver = self && Object.getPrototypeOf(Object.getPrototypeOf(self))._handle_comm_msg;
  if (deliver) self.comm?.on_msg(deliver.bind(self));
}

// Reports "gone", "cut off" or "connected". Without it, the lab notices when an action gets no answer.
export function watchKernel(model, self, report) {
  const kernel = model.widget_manager?.kernel;
  const check = () => {
    const ended = kernel?.isDisposed || ["dead", "terminating"].includes(kernel?.status);
    const connected = (kernel?.connectionStatus ?? "connected") === "connected";
    if (ended || self?.comm_live === false) report("gone");
    else report(connected ? "connected" : "cut off");
  };
  const signals = [kernel?.disposed, kernel?.statusChanged, kernel?.connectionStatusChanged];
  for (const signal of signals) signal?.connect(check);
  self?.on("comm_live_update", check);
  self?.on("destroy", () => signals.forEach((signal) => signal?.disconnect(check)));
  check();
}

// Keeps a widget's `to_write` in its cell's metadata, so that it is saved with the notebook. Without
// it, the reader's work lasts as long as the kernel. Call it only for a widget that is shown: the
// kernel may hold one from before the notebook was replaced by an upload. `differs(record)` is called
// if the cell has other work at first, as in a notebook that was closed without saving.
export function keepInCell(model, el, differs) {
  const write = (isFirst) => {
    if (!model.get("to_write")) return;
    const { cell: id, key, record } = JSON.parse(model.get("to_write"));
    const cells = [...(model.widget_manager?.context?.model?.cells ?? [])];
    // A cell that was pasted or split has a new id, and may still show the widget.
    const shownIn = cells[el.closest(".jp-Cell")?.dataset.windowedListIndex];
    const cell = cells.find((cell) => cell.id === id) ?? shownIn;
    const found = cell?.getMetadata(key);
    if (isFirst && found && found.checksum !== record?.checksum) differs?.(found);
    if (record) cell?.setMetadata(key, record);
    else cell?.deleteMetadata(key);
  };
  model.on("change:to_write", () => write(false));
  write(true);
}

// Calls `slid(setting)` while the reader moves the slider in `node`. Without it, as for `findModel`.
export function onSlide(node, widget, slid) {
  const slider = node.querySelector(".noUi-target")?.noUiSlider;
  slider?.off("slide.svmviz");
  slider?.on("slide.svmviz", ([place]) => {
    slid(widget.has("base") ? widget.get("base") ** place : +place);
  });
}

// Shift + Enter scrolls to the next cell before this one has its lab, which then comes alive partly
// out of view, above the answer to its question. Without this, the reader scrolls.
export function bringIntoView(root) {
  const cell = root.closest(".jp-Cell");
  const active = cell?.closest(".jp-Notebook")?.querySelector(".jp-Cell.jp-mod-active");
  const index = (node) => +node?.dataset.windowedListIndex;
  if (![0, 1].includes(index(active) - index(cell))) return;
  // The controls arrive later than the picture, and the notebook keeps its next cell in view.
  const scroll = () => root.scrollIntoView({ block: "end" });
  requestAnimationFrame(scroll);
  setTimeout(scroll, 300);
}
