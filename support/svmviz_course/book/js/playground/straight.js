// The geometry of a straight boundary. curved.js has the same for the other kernels.
import { clip, dot, norm } from "../solver/vectors.js";
import { normalOf } from "./report.js";
import { PLANE } from "./scene.js";

const FAR_AWAY = 2 * norm(PLANE);

export class StraightBoundary {
  tooFine = false;

  constructor(scene, fit) {
    this.w = normalOf(scene, fit);
    this.b = fit.b;
    this.direction = this.w.map((part) => part / norm(this.w));
  }

  // The places with this score, as a list of lines. No slope is taken, so a vertical line is ordinary.
  curves(level) {
    return [[-FAR_AWAY, FAR_AWAY].map((along) => this.#place(level, along))];
  }

  // The outlines of where the score is between two levels.
  between(low, high) {
    return [[...this.curves(low)[0], ...this.curves(high)[0].reverse()]];
  }

  isInView(level) {
    return Math.abs(this.b - level) < dot(this.w.map(Math.abs), PLANE);
  }

  // The nearest place to a point that has this score.
  nearest(point, level) {
    const distance = (level - this.b - dot(this.w, point)) / norm(this.w);
    return point.map((value, axis) => value + distance * this.direction[axis]);
  }

  // The ends of the arrow of w, near the upper end of the boundary, if that is in view.
  arrow() {
    const along = Array.from({ length: 201 }, (_, k) => FAR_AWAY * (k / 200 - 0.5));
    const hasRoom = (place) => place.every((value, axis) => Math.abs(value) <= PLANE[axis] - 0.6);
    const feet = along.map((distance) => this.#place(0, distance)).filter(hasRoom);
    const foot = this.direction[0] < 0 ? feet[0] : feet.at(-1);
    return foot && [foot, foot.map((value, axis) => value + 0.55 * this.direction[axis])];
  }

  // A line that is far out of sight is pulled closer, as browsers cannot fill huge shapes.
  #place(level, along) {
    const across = clip((level - this.b) / norm(this.w), -FAR_AWAY, FAR_AWAY);
    const [n1, n2] = this.direction;
    return [across * n1 - along * n2, across * n2 + along * n1];
  }
}
