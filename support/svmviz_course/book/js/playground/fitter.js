// Runs the solver in slices, so that the page stays alive. `result` is always a scene with its own fit.
import { linear, polynomial, rbf } from "../solver/kernels.js";
import { solve } from "../solver/solve.js";

const SLICE = 20; // ms

function problemOf({ X, y, hard, C, kernel, degree, gamma }) {
  const kernels = { linear: linear(), polynomial: polynomial(degree), rbf: rbf(gamma) };
  return { X, y, C: hard ? Infinity : C, kernel: kernels[kernel] };
}

export class Fitter {
  #job = null;
  #timer;
  #solved = null; // the last result that had an optimum

  // `advanced()` is called when there is a new result after `request` has returned.
  constructor(advanced) {
    this.advanced = advanced;
  }

  get settled() {
    return !this.#job;
  }

  // During a drag, the last result stays until the next is ready, and a job is never dropped, or
  // none might end. After any other change, the new points are shown alone while they wait.
  request(scene, isDrag) {
    this.wanted = scene;
    if (isDrag && this.#job) return;
    if (!isDrag) this.result = { scene, fit: { failure: "solving" } };
    clearTimeout(this.#timer);
    this.#begin();
    this.#work();
  }

  #begin() {
    const scene = this.wanted;
    this.#job = { scene, steps: solve(problemOf(scene), this.#guess(scene)) };
  }

  // Returns whether there is a new result.
  #work() {
    const { scene, steps } = this.#job;
    const deadline = performance.now() + SLICE;
    let step = steps.next();
    while (!step.done && performance.now() < deadline) step = steps.next();
    if (step.done) {
      this.result = { scene, fit: step.value };
      if (!step.value.failure) this.#solved = this.result;
      this.#job = null;
      if (scene !== this.wanted) this.#begin();
    }
    if (this.#job) this.#timer = setTimeout(() => this.#work() && this.advanced());
    return step.done;
  }

  // The last optimum, scaled so that an α that was at C is at the new C.
  #guess({ y, kernel, hard, C }) {
    const { scene, fit } = this.#solved ?? {};
    if (scene?.kernel !== kernel || scene.y.length > y.length) return [];
    const scaled = (alpha) => (hard || scene.hard ? alpha : (alpha / scene.C) * C);
    return fit.alpha.map((alpha, row) => scaled(alpha) * scene.y[row]);
  }
}
