// A lab's link in the book. It answers the actions that a kernel would, from a recording.
import { distanceBetween } from "./recording.js";

export class Player extends EventTarget {
  recorded = true;
  pending = [];
  settled = true;
  kernelStatus = "connected";
  notice = "";
  past = []; // earlier scenes, for Undo
  alsoMoved = []; // what had to give way to the last gesture

  // `load(narrow)` gives the recording for a width.
  constructor(recording, narrow, load) {
    super();
    Object.assign(this, { recording, narrow, load, table: recording.setup.table });
    this.show(this.start(""));
  }

  start(preset) {
    const { setup, starts } = this.recording;
    return { id: starts[setup.presets.indexOf(preset) + 1], preset, step: 0, said: "" };
  }

  // Back to a frame of an earlier visit, unless the reader has begun anew. Undo leads to the start.
  resume(id) {
    if (id >= 0 && !this.past.length) this.go(this.at(id));
  }

  move(action) {
    this.act(action);
  }

  flush() {}

  act(action) {
    const { recording, scene } = this;
    const handle = `${action.name}:${action.row}`;
    switch (action.do) {
      case "move":
        return this.adjust(handle, recording.toPlace(scene.id, action, action.to), action);
      case "nudge":
        return this.adjust(handle, this.steps(handle, action.by), action);
      case "set":
        return this.adjust(action.name, recording.toSetting(scene.id, action.name, action.to), action);
      case "step":
        return this.adjust(action.name, this.steps(action.name, [action.by]), action);
      case "button":
        return this.leadsOn(action.name) && this.go(this.at(recording.buttons[action.name][scene.id]));
      case "preset":
        return this.go(this.start(action.name));
      case "reset":
        return this.go(this.start(""));
      case "tour":
        return this.go(this.onTour(action), "tour");
      case "undo":
        [this.gesture, this.alsoMoved] = [null, []];
        return this.show(this.past.pop() ?? scene);
      case "table":
        this.table = !this.table;
        return this.show(scene);
      case "narrow":
        return this.refit(action.on);
    }
  }

  leadsOn(button) {
    return this.scene.id in this.recording.buttons[button];
  }

  at(id) {
    return id === this.scene.id ? this.scene : { ...this.scene, id, said: "" };
  }

  steps(parameter, by) {
    let { id } = this.scene;
    for (let k = 0; k < Math.hypot(...by); k++)
      id = this.recording.onward(id, parameter, by.map(Math.sign));
    return id;
  }

  adjust(parameter, id, { gesture }) {
    const [here, there] = [this.frame.at, this.recording.get(id, "at")];
    const differs = (name) => name !== parameter && distanceBetween(here[name], there[name]) > 1e-6;
    const moved = Object.keys(here).filter(differs);
    if (this.frame.otherData && id !== this.scene.id) moved.push("");
    this.go(this.at(id), gesture && `${parameter} ${gesture}`, moved);
  }

  // The way to a step was recorded from the step before. From anywhere else, the lab jumps.
  onTour({ step, time = 1 }) {
    const { tour, starts } = this.recording;
    const { frames, said, preset } = tour[step - 1];
    const way = [tour[step - 2]?.frames.at(-1) ?? starts[0], ...frames];
    const id = way.includes(this.scene.id) ? way[Math.ceil(time * frames.length)] : way.at(-1);
    return { id, preset, step, said: id === way.at(-1) ? said : "" };
  }

  // One gesture, such as a drag, is one step to undo.
  go(scene, gesture = null, moved = []) {
    if (scene === this.scene) return this.show(scene);
    if (gesture && gesture === this.gesture) moved = [...new Set([...this.alsoMoved, ...moved])];
    else this.past.push(this.scene);
    [this.gesture, this.alsoMoved] = [gesture, moved];
    this.show(scene);
  }

  async refit(narrow) {
    this.wanted = narrow;
    const recording = await this.load(narrow);
    if (this.wanted !== narrow) return;
    const { scene, frame } = this;
    const id = scene.said ? recording.tour[scene.step - 1].frames.at(-1) : recording.closestTo(frame);
    Object.assign(this, { recording, narrow, past: [], gesture: null });
    this.show(id === undefined ? this.start(scene.preset) : { ...scene, id });
  }

  show(scene) {
    const { id, preset, step, said } = (this.scene = scene);
    const frame = this.recording.frame(id);
    this.frame = { ...frame, said, tableBelow: this.table && frame.tableBelow };
    this.latest = {
      preset, step, said,
      narrow: this.narrow,
      on: { table: this.table },
      undo: this.past.length > 0,
      fresh: !!preset && id === this.start(preset).id,
    };
    this.dispatchEvent(new Event("frame"));
  }
}
