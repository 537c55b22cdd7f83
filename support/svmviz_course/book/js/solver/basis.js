// The points that are held on the margin, with a Cholesky factor of their kernel matrix.
// A constant is added to the matrix. That changes nothing for steps with sum 0, and makes the matrix
// definite unless a point is a mean of others in the feature space.
import { dot, sum } from "./vectors.js";

export class Basis {
  rows = [];
  #factor = []; // lower triangular

  constructor(K) {
    this.K = K;
    this.constant = sum(K.map((row, i) => row[i])) / K.length || 1;
  }

  // `change` is how the basis keeps its scores equal, and the sum 0, when `row` pulls 1 more.
  // `curvature` is the dual's along that step, or 0 if it is no more than rounding.
  reply(row) {
    const column = this.#column(row);
    const change = this.step(this.rows.map((i) => -this.K[row][i]), -1);
    const rounding = this.#rounding(row, change);
    const pivot = this.K[row][row] + this.constant - dot(column, column);
    if (pivot <= rounding) return { change, curvature: 0 };
    const ones = this.#forward(this.rows.map(() => 1));
    return { change, curvature: pivot + (dot(ones, column) - 1) ** 2 / dot(ones, ones) };
  }

  // The change of the basis's pulls, with this total, that adds `wanted` and a constant to its scores.
  step(wanted, total) {
    const [part, ones] = [this.#forward(wanted), this.#forward(this.rows.map(() => 1))];
    const excess = (dot(ones, part) - total) / dot(ones, ones);
    return this.#backward(part.map((value, i) => value - excess * ones[i]));
  }

  add(row) {
    const column = this.#column(row);
    column.push(Math.sqrt(this.K[row][row] + this.constant - dot(column, column)));
    this.#factor.push(column);
    this.rows.push(row);
  }

  // Rotations make the factor triangular again.
  remove(row) {
    const [place, L] = [this.rows.indexOf(row), this.#factor];
    this.rows.splice(place, 1);
    L.splice(place, 1);
    for (let j = place; j < L.length; j++) {
      const length = Math.hypot(L[j][j], L[j][j + 1]);
      const [cos, sin] = [L[j][j] / length, L[j][j + 1] / length];
      for (let i = j; i < L.length; i++) {
        const [a, b] = [L[i][j], L[i][j + 1]];
        L[i][j] = cos * a + sin * b;
        L[i][j + 1] = cos * b - sin * a;
      }
      L[j].pop();
    }
  }

  #rounding(row, change) {
    const size = (i) => Math.sqrt(this.K[i][i] + this.constant);
    const reach = size(row) + dot(change.map(Math.abs), this.rows.map(size));
    return 4 * Number.EPSILON * reach ** 2;
  }

  #column(row) {
    return this.#forward(this.rows.map((i) => this.K[row][i] + this.constant));
  }

  #forward(values) {
    const result = [];
    for (const [i, row] of this.#factor.entries()) {
      result.push((values[i] - dot(result, row)) / row[i]);
    }
    return result;
  }

  #backward(values) {
    const result = [...values];
    for (let i = result.length - 1; i >= 0; i--) {
      const row = this.#factor[i];
      result[i] /= row[i];
      for (let j = 0; j < i; j++) result[j] -= result[i] * row[j];
    }
    return result;
  }
}
