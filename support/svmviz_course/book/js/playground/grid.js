// A kernel fit's scores on a grid. Both kernels are sums of terms across(x₁) × up(x₂), so a node
// costs one multiplication for each term, and no power or exponential.
import { clip } from "../solver/vectors.js";
import { PLANE } from "./scene.js";

// The grid goes on beyond the picture, as a point's nearest margin may lie there. Its border has
// a score below every level, which closes the curves.
const OUTER_TICKS = [1.03, 1.07, 1.18, 1.35, 1.7, 3, 3.1];
const BORDER_SCORE = -1e30;

export const isBeforeBorder = ([x1, x2]) => Math.abs(x1) < 2.9 * PLANE[0] && Math.abs(x2) < 2.9 * PLANE[1];

function gridTicks(half, perUnit) {
  const inner = Array.from({ length: 2 * half * perUnit + 1 }, (_, k) => k / perUnit - half);
  const outer = OUTER_TICKS.map((factor) => factor * half);
  return Float64Array.from([...outer.map((tick) => -tick).reverse(), ...inner, ...outer]);
}

function rbfTerms(support, { gamma }, xs, ys) {
  return support.map(({ point: [a1, a2], pull }) => ({
    across: xs.map((x) => pull * Math.exp(-gamma * (x - a1) ** 2)),
    up: ys.map((y) => Math.exp(-gamma * (y - a2) ** 2)),
  }));
}

// The binomial theorem, on ((1 + a₁x₁) + a₂x₂) ^ degree.
function polynomialTerms(support, { degree }, xs, ys) {
  const terms = [];
  let ways = 1;
  for (let power = 0; power <= degree; power++) {
    const across = new Float64Array(xs.length);
    for (const { point: [a1, a2], pull } of support) {
      const factor = pull * ways * a2 ** power;
      for (let i = 0; i < xs.length; i++) across[i] += factor * (1 + a1 * xs[i]) ** (degree - power);
    }
    terms.push({ across, up: ys.map((y) => y ** power) });
    ways *= (degree - power) / (power + 1);
  }
  return terms;
}

export function scoreGrid(scene, { alpha, b }, perUnit) {
  const [xs, ys] = PLANE.map((half) => gridTicks(half, perUnit));
  const support = scene.X.map((point, row) => ({ point, pull: alpha[row] * scene.y[row] }));
  const termsOf = scene.kernel === "rbf" ? rbfTerms : polynomialTerms;
  const terms = termsOf(support.filter(({ pull }) => pull), scene, xs, ys);
  const width = xs.length;
  const Z = new Float64Array(width * ys.length).fill(BORDER_SCORE);
  for (let j = 1; j < ys.length - 1; j++) {
    const row = Z.subarray(j * width, (j + 1) * width).fill(b, 1, -1);
    for (const { across, up } of terms) {
      const factor = up[j];
      if (Math.abs(factor) < 1e-20 * Math.abs(b)) continue; // a narrow bump, far from this row
      for (let i = 1; i < width - 1; i++) row[i] += factor * across[i];
    }
  }
  return { xs, ys, Z };
}

// The worst difference between the points' scores and those that the grid suggests, near the band.
export function gridError({ xs, ys, Z }, X, scores) {
  const cell = (ticks, value) => {
    const k = ticks.findIndex((tick) => tick > value) - 1;
    return [k, (value - ticks[k]) / (ticks[k + 1] - ticks[k])];
  };
  const errors = X.map(([x1, x2], row) => {
    const [[i, across], [j, up]] = [cell(xs, x1), cell(ys, x2)];
    const onRow = (k) => (1 - across) * Z[k * xs.length + i] + across * Z[k * xs.length + i + 1];
    const suggested = (1 - up) * onRow(j) + up * onRow(j + 1);
    return Math.abs(clip(suggested, -1.2, 1.2) - clip(scores[row], -1.2, 1.2));
  });
  return Math.max(...errors);
}
