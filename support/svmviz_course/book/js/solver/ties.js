// Points on the margin can trade α if there are more of them than the kernel has features, or if
// some are copies. Of all those optima, svmviz reports the one of least norm, and so does this.
import { clip, dot, norm, orthonormal, sum, without } from "./vectors.js";

// The pulls of the points on the margin, shared out. `low` and `high` are their bounds. It yields
// between steps.
export function* leastNorm(points, kernel, pull, low, high) {
  if (!kernel.features) return sharedAmongCopies(points, pull);
  const loose = points.map(() => 1); // 0 for a pull that is held at its bound
  const equations = orthonormal(kernel.features.map((feature) => points.map(feature)), loose);
  if (equations.length === points.length) return pull;

  // An active-set method again: shrink the loose pulls along the trades that they allow.
  const small = 1e-12 * norm(pull);
  let now = pull;
  for (let count = 0; count < 100 + 20 * pull.length; count++) {
    yield;
    const excess = without(now, orthonormal(equations, loose), loose);
    const step = excess.map((value, i) => (loose[i] && Math.abs(value) > small ? -value : 0));
    const room = step.map((s, i) => (s ? ((s > 0 ? high[i] : low[i]) - now[i]) / s : Infinity));
    const distance = Math.min(1, ...room);
    now = now.map((value, i) => clip(value + distance * step[i], low[i], high[i]));
    if (distance < 1) {
      loose[room.indexOf(distance)] = 0;
      continue;
    }
    const inward = excess.map((value, i) => (now[i] - low[i] < high[i] - now[i] ? -value : value));
    const released = inward.findIndex((gain, i) => !loose[i] && gain > 100 * small);
    if (released < 0) return now;
    loose[released] = 1;
  }
  return null;
}

function sharedAmongCopies(points, pull) {
  return points.map(([x1, x2]) => {
    const isCopy = points.map((other) => Number(other[0] === x1 && other[1] === x2));
    return dot(isCopy, pull) / sum(isCopy);
  });
}
