// The playground's link. It answers the actions that a kernel would, and solves in the page.
import { linkTo, sceneOf } from "./address.js";
import { COMPACT_SHEET, WIDE_SHEET } from "./axes.js";
import { Fitter } from "./fitter.js";
import { paintFit } from "./painter.js";
import { OPENING_SCENE, PRESET_SCENES } from "./presets.js";
import { pythonFor } from "./python.js";
import { placeNear, Refusal, withoutPoint, withPoint, withSetting } from "./scene.js";
import { settingsOnShow } from "./settings.js";

const UNDO_STEPS = 100;
const KEY_PAUSE = 1000; // ms of rest that split a run of key presses into two steps to undo

export class PlaygroundLink extends EventTarget {
  pending = [];
  kernelStatus = "connected";
  notice = "";
  scene = OPENING_SCENE;
  #past = [];
  #undone = [];
  #gesture = null; // the drag, or the run of key presses, that the last step to undo belongs to
  #on = { table: false, snap: false };
  #messages = {};
  #count = 0;
  #painted = {};
  #fitter = new Fitter(() => this.#show());

  constructor(narrow) {
    super();
    this.narrow = narrow;
    this.#fitter.request(this.scene, false);
    this.#show();
  }

  get settled() {
    return this.#fitter.settled;
  }

  get #sheet() {
    return this.narrow || this.#on.table ? COMPACT_SHEET : WIDE_SHEET;
  }

  move(action) {
    this.act(action);
  }

  flush() {}

  // Returns the action's number.
  act(action) {
    const before = this.scene;
    this.#count += 1;
    if (action.do !== "narrow") this.#messages = {};
    try {
      this.#do(action);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#messages = { refusal: error.message };
    }
    if (this.scene !== before) this.#fitter.request(this.scene, !!action.gesture);
    this.#show();
    // The handles select a new point at the next frame after they have asked for it.
    if (action.do === "add") queueMicrotask(() => this.dispatchEvent(new Event("frame")));
    return this.#count;
  }

  #do(action) {
    const { scene } = this;
    const { row } = action;
    if (row >= scene.y.length) return; // a key has taken the point away during its drag
    switch (action.do) {
      case "move":
      case "nudge":
        return this.#edit({ X: scene.X.with(row, this.#destination(action)) }, action);
      case "add":
        return this.#edit(withPoint(scene, row, this.#destination(action)));
      case "relabel":
        return this.#edit({ y: scene.y.with(row, -scene.y[row]) });
      case "delete":
        return this.#edit(withoutPoint(scene, row));
      case "set":
      case "step":
        return this.#edit(withSetting(scene, action), action);
      case "preset":
        return this.#commit(PRESET_SCENES[action.name]);
      case "reset":
        return this.#commit(OPENING_SCENE);
      case "open":
        return this.#open(action.fragment);
      case "undo":
        return this.#goBack(this.#past, this.#undone);
      case "redo":
        return this.#goBack(this.#undone, this.#past);
      case "table":
      case "snap":
        this.#on[action.do] = !this.#on[action.do];
        return;
      case "narrow":
        this.narrow = action.on;
        return;
      case "copy":
        return this.#reply({ source: pythonFor(scene) });
      case "copy-link":
        return this.#reply({ source: linkTo(scene), label: "A link to this picture" });
    }
  }

  #destination({ row, to, by = [0, 0] }) {
    return placeNear(to ? this.#sheet.fromShares(to) : this.scene.X[row], by, this.#on.snap);
  }

  // One drag, or one run of key presses, on one subject is a single step to undo.
  #edit(changes, { name, row, gesture, by } = {}) {
    if (Object.keys(changes).every((key) => `${changes[key]}` === `${this.scene[key]}`)) return;
    const scene = { ...this.scene, ...changes, id: this.#count };
    const now = { subject: `${name} ${row} ${gesture}`, time: performance.now() };
    const isSame = this.#gesture?.subject === now.subject;
    if (isSame && (gesture || now.time - this.#gesture.time < KEY_PAUSE)) this.scene = scene;
    else this.#commit(scene);
    this.#gesture = gesture || by ? now : null;
  }

  #commit(scene) {
    if (scene === this.scene) return;
    this.#past = [...this.#past, this.scene].slice(-UNDO_STEPS);
    this.#undone = [];
    this.#gesture = null;
    this.scene = scene;
  }

  #goBack(steps, wayBack) {
    if (!steps.length) return;
    wayBack.push(this.scene);
    this.#gesture = null;
    this.scene = steps.pop();
  }

  #open(fragment) {
    try {
      this.#commit(sceneOf(fragment));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#commit(OPENING_SCENE);
      this.#messages = { memory: `${error.message} Here is the usual first picture.` };
    }
  }

  // The toolbar knows the number of its request only when `act` has returned.
  #reply(answer) {
    const detail = { n: this.#count, ...answer };
    queueMicrotask(() => this.dispatchEvent(new CustomEvent("reply", { detail })));
  }

  #picture() {
    const [result, sheet] = [this.#fitter.result, this.#sheet];
    if (result !== this.#painted.result || sheet !== this.#painted.sheet)
      this.#painted = { result, sheet, picture: paintFit(result, sheet) };
    return this.#painted.picture;
  }

  #show() {
    const { scene, narrow } = this;
    const { X, y, preset = "" } = scene;
    const points = {
      name: "X",
      noun: "point",
      rows: [...X.keys()],
      values: X,
      places: X.map((point) => this.#sheet.toShares(point)),
      labels: y.map((label) => (label > 0 ? "+1" : "−1")),
    };
    this.frame = {
      ...this.#picture(),
      ...settingsOnShow(scene),
      handles: [points],
      tableBelow: narrow && this.#on.table,
    };
    const start = PRESET_SCENES[preset];
    this.latest = {
      ...this.#messages,
      narrow,
      preset,
      fresh: scene === start,
      edited: !!start && (X !== start.X || y !== start.y),
      undo: this.#past.length > 0,
      redo: this.#undone.length > 0,
      on: this.#on,
    };
    this.dispatchEvent(new Event("frame"));
  }
}
