// An active-set method on the dual. The unknowns are the pulls p = αy, with Σp = 0. Each point asks
// for the offset y − Kp, which would put it on its margin. At the optimum, no point whose pull can
// rise asks for more than one whose pull can fall.
import { Basis } from "./basis.js";
import { clip, dot, sum } from "./vectors.js";

export class Dual {
  ray = null; // a direction in which the dual grows for ever, once one is found

  // `start` is any guess at the pulls. The optimum of a moment before saves most steps.
  constructor(K, y, C, start) {
    this.K = K;
    this.y = y;
    this.low = y.map((label) => (label > 0 ? 0 : -C));
    this.high = y.map((label) => (label > 0 ? C : 0));
    this.pull = y.map((_, i) => clip(start[i] ?? 0, this.low[i], this.high[i]));
    this.basis = new Basis(K);
    this.#balance();
    this.measure();
  }

  isFree = (i) => this.low[i] < this.pull[i] && this.pull[i] < this.high[i];

  // What each point asks for, and the `error` by which rounding may have moved that.
  measure() {
    const sizes = this.pull.map(Math.abs);
    this.asked = this.K.map((row, i) => this.y[i] - dot(row, this.pull));
    const reach = this.K.map((row) => row.reduce((total, k, j) => total + Math.abs(k) * sizes[j], 1));
    this.error = 8 * Number.EPSILON * Math.max(...reach);
  }

  // Yields after each step, so that the page can go on between them.
  *climb() {
    const rows = [...this.y.keys()];
    for (const row of rows.filter(this.isFree)) {
      this.#enter(row);
      yield;
    }
    let retries = 5;
    for (let step = 0; step < 500 + 50 * rows.length && !this.ray; step++) {
      this.#level();
      let row = this.#worstOffender();
      if (row < 0) {
        this.measure(); // the running totals have gathered rounding
        if (this.#spread() > 2 * this.error && retries-- > 0) continue;
        row = this.#worstOffender();
      }
      if (row < 0) return;
      this.#enter(row);
      yield;
    }
  }

  // Makes Σp = 0, at the cost of free points if they suffice.
  #balance() {
    const order = [...this.y.keys()].sort((i, j) => this.isFree(j) - this.isFree(i));
    for (const i of order) {
      const total = sum(this.pull);
      if (Math.abs(total) <= 4 * Number.EPSILON * sum(this.pull.map(Math.abs))) return;
      this.pull[i] = clip(this.pull[i] - total, this.low[i], this.high[i]);
    }
  }

  #spread() {
    const asked = this.basis.rows.map((i) => this.asked[i]);
    return Math.max(...asked) - Math.min(...asked);
  }

  // Makes the basis ask for one offset. A point that reaches a bound on the way leaves it.
  #level() {
    const { rows } = this.basis;
    while (this.#spread() > this.error) {
      const first = this.asked[rows[0]];
      const change = this.basis.step(rows.map((i) => this.asked[i] - first), 0);
      const stopped = this.#move(rows, change, 1);
      if (stopped < 0) return;
      this.basis.remove(stopped);
    }
  }

  // The point outside the basis that gains most by moving, or −1.
  #worstOffender() {
    const rising = this.asked.map((b, i) => (this.pull[i] < this.high[i] ? b : -Infinity));
    const falling = this.asked.map((b, i) => (this.pull[i] > this.low[i] ? b : Infinity));
    const [most, least] = [Math.max(...rising), Math.min(...falling)];
    if (most - least <= 6 * this.error) return -1;
    const offset = this.asked[this.basis.rows[0]] ?? least;
    const row = most - offset >= offset - least ? rising.indexOf(most) : falling.indexOf(least);
    return this.basis.rows.includes(row) ? -1 : row;
  }

  // Moves a point's pull uphill, until the point joins the basis or reaches a bound.
  #enter(row) {
    while (this.basis.rows.length) {
      const { change, curvature } = this.basis.reply(row);
      const [rows, step] = [[row, ...this.basis.rows], [1, ...change]];
      const slope = dot(step, rows.map((i) => this.asked[i]));
      const uphill = step.map((value) => (slope < 0 ? -value : value));
      const stopped = this.#move(rows, uphill, curvature ? Math.abs(slope) / curvature : Infinity);
      if (stopped === row || this.ray) return;
      if (stopped < 0) break;
      this.basis.remove(stopped);
    }
    this.basis.add(row);
  }

  // Adds up to `length` times `step` to these rows' pulls. Returns the row that stopped it, or −1.
  #move(rows, step, length) {
    const negligible = length < Infinity ? 0 : 1e-11 * Math.max(...step.map(Math.abs));
    const bounds = rows.map((i, k) => (step[k] > 0 ? this.high[i] : this.low[i]));
    const room = rows.map((i, k) =>
      Math.abs(step[k]) > negligible ? (bounds[k] - this.pull[i]) / step[k] : Infinity,
    );
    const distance = Math.min(length, ...room);
    if (distance === Infinity) {
      this.ray = this.y.map((_, i) => step[rows.indexOf(i)] ?? 0);
      return -1;
    }
    const first = room.indexOf(distance);
    for (const [k, i] of rows.entries()) {
      const moved = clip(this.pull[i] + distance * step[k], this.low[i], this.high[i]);
      this.#set(i, k === first ? bounds[k] : moved);
    }
    return rows[first] ?? -1;
  }

  #set(row, pull) {
    const [change, column] = [pull - this.pull[row], this.K[row]];
    for (let i = 0; i < column.length; i++) this.asked[i] -= change * column[i];
    this.pull[row] = pull;
  }
}
