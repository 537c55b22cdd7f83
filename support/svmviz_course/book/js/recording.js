// One lab's frames, as recording/recorder.py took them, and the way from one frame to another.
// A parameter is a control or a handle. A sweep is a set of frames that differ in one parameter.

export async function loadRecording(address) {
  return new Recording(...(await loadPacked(address)));
}

// What recording/packing.py wrote.
export async function loadPacked(address) {
  const script = Object.assign(document.createElement("script"), { src: address });
  await new Promise((onload, onerror) => {
    document.head.append(Object.assign(script, { onload, onerror }));
  });
  script.remove();
  const bytes = Uint8Array.from(atob(script.recording), (letter) => letter.charCodeAt(0));
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(text).json();
}

function minBy(items, cost) {
  let [best, lowest] = [undefined, Infinity];
  for (const item of items) {
    const its = cost(item);
    if (its < lowest) [best, lowest] = [item, its];
  }
  return best;
}

export const distanceBetween = (a, b) => Math.hypot(...a.map((value, k) => value - b[k]));

export class Recording {
  constructor(pool, recording) {
    Object.assign(this, recording, { pool });
  }

  get(id, field) {
    return this.pool[this.frames[field][id]];
  }

  frame(id) {
    const fields = Object.keys(this.frames).map((field) => [field, this.get(id, field)]);
    const markup = (layer) => layer[id].map((part) => this.pool[part]).join("<!---->");
    return { ...Object.fromEntries(fields), layers: this.layers.map(markup) };
  }

  // The sweep of this parameter that disturbs the other parameters least.
  sweep(id, parameter) {
    const here = this.get(id, "at");
    const others = Object.keys(here).filter((name) => name !== parameter);
    return minBy(this.sweeps[this.get(id, "group")][parameter], ([first]) => {
      const there = this.get(first, "at");
      const gaps = others.map((name) => Math.min(1, distanceBetween(here[name], there[name])));
      return gaps.reduce((sum, gap) => sum + gap, 0);
    });
  }

  // The frame in which a control stands nearest to a setting.
  toSetting(id, parameter, setting) {
    const gap = (other) => Math.abs(this.get(other, "at")[parameter][0] - setting);
    return minBy(this.sweep(id, parameter), gap);
  }

  // The frame in which a handle is nearest to a place in the picture.
  toPlace(id, handle, [x, y]) {
    const [width, height] = this.get(id, "size");
    return minBy(this.sweep(id, `${handle.name}:${handle.row}`), (other) => {
      const [across, up] = this.place(other, handle);
      return Math.hypot((across - x) * width, (up - y) * height);
    });
  }

  // The next frame in a direction, or this one if there is none.
  onward(id, parameter, direction) {
    const here = this.get(id, "at")[parameter];
    const next = minBy(this.sweep(id, parameter), (other) => {
      const way = this.get(other, "at")[parameter].map((value, k) => value - here[k]);
      const ahead = way.reduce((sum, value, k) => sum + value * direction[k], 0);
      return ahead > 1e-4 ? 3 * Math.hypot(...way) - 2 * ahead : Infinity;
    });
    return next ?? id;
  }

  place(id, { name, panel, row }) {
    const set = this.get(id, "handles").find((one) => one.name === name && one.panel === panel);
    return set.places[set.rows.indexOf(row)];
  }

  // The frame that is most like one of the same lab's recording for another width.
  closestTo({ group, labels, handles }) {
    const values = (sets) => sets.flatMap((set) => set.values).flat();
    return minBy(this.frames.at.keys(), (id) => {
      const its = values(this.get(id, "handles"));
      if (this.get(id, "group") !== group || its.length !== values(handles).length) return Infinity;
      const unlike = this.get(id, "labels").filter((label, k) => label !== labels[k]).length;
      return 1e9 * unlike + distanceBetween(its, values(handles));
    });
  }
}
