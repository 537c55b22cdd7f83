// The playground's SVM. Its tolerances and its choices among ties are those of docs/solver.md.
import { Dual } from "./dual.js";
import { leastNorm } from "./ties.js";
import { dot, norm, sum, times } from "./vectors.js";

const MARGIN = 1e-9; // a y·f this near to 0 or ±1 is exactly that
const ALPHA = 1e-9; // the same for an α at a bound, relative to the largest
const MOST_ROUNDING = 1e-5; // of a score

// A generator, which yields between steps. `C` is Infinity for the hard margin, and `start` is a guess
// at each αy. It returns { alpha, b, leeway, margins, kinds }, where any offset within `leeway` of b is
// optimal too. Or it returns { failure }, with the `weights` of the points that cannot be separated.
export function* solve({ X, y, C, kernel }, start = []) {
  if (!y.includes(1) || !y.includes(-1)) return { failure: "one class" };
  const K = X.map((a) => X.map((b) => kernel.k(a, b)));
  const dual = new Dual(K, y, C, start);
  yield* dual.climb();
  const weights = dual.ray && witness(dual.ray, X, y, kernel);
  if (weights) return { failure: "not separable", weights };
  const fit = dual.ray ? null : yield* certified(dual, X, C, kernel);
  if (fit) return fit;
  if (start.length) return yield* solve({ X, y, C, kernel });
  const clashing = C === Infinity && clash(X, y);
  return clashing ? { failure: "not separable", weights: clashing } : { failure: "uncertified" };
}

function* certified(dual, X, C, kernel) {
  const { y, low, high } = dual;
  dual.measure();
  const tolerance = Math.max(MARGIN, 30 * dual.error);
  snap(dual, C, tolerance);
  const [least, greatest] = optimalOffsets(dual);
  const b = Math.abs(least + greatest) > tolerance / 100 ? (least + greatest) / 2 : 0;
  const leeway = greatest - least > 2 * tolerance ? (greatest - least) / 2 : 0;

  const tied = [...y.keys()].filter((i) => Math.abs(dual.asked[i] - b) <= tolerance);
  const of = (values) => tied.map((i) => values[i]);
  const shared = yield* leastNorm(of(X), kernel, of(dual.pull), of(low), of(high));
  if (!shared) return null;
  for (const [k, i] of tied.entries()) dual.pull[i] = shared[k];
  snap(dual, C, tolerance);

  const alpha = dual.pull.map(Math.abs);
  const exact = (m) => [-1, 0, 1].find((round) => Math.abs(m - round) <= tolerance) ?? m;
  const margins = dual.asked.map((asked, i) => exact(1 + y[i] * (b - asked)));
  const isOnItsSide = (m, i) => (alpha[i] === 0 || m <= 1) && (alpha[i] === C || m >= 1);
  const isBalanced = Math.abs(dot(alpha, y)) <= ALPHA * sum(alpha);
  if (!(tolerance <= MOST_ROUNDING && isBalanced && margins.every(isOnItsSide))) return null;
  const kinds = alpha.map((a) => (a === 0 ? "non-SV" : a < C ? "free" : "bounded"));
  return { alpha, b, leeway, margins, kinds };
}

// An α that is all but at a bound is put there, if that moves no score.
function snap(dual, C, tolerance) {
  const largest = Math.max(...dual.pull.map(Math.abs));
  dual.pull = dual.pull.map((pull, i) => {
    const near = Math.min(ALPHA * largest, tolerance / 10 / dual.K[i][i]);
    if (Math.abs(pull) <= near) return 0;
    return Math.abs(pull) >= C - near ? Math.sign(pull) * C : pull;
  });
  dual.measure();
}

// The least and the greatest optimal b.
function optimalOffsets({ asked, pull, low, high }) {
  const least = Math.max(...asked.filter((_, i) => pull[i] < high[i]));
  const greatest = Math.min(...asked.filter((_, i) => pull[i] > low[i]));
  return [least, greatest];
}

// These pulls as weights, if they name one place in the feature space that is in both classes' hulls.
function witness(pull, X, y, kernel) {
  const negligible = 1e-11 * Math.max(...pull.map(Math.abs));
  const weights = times(pull, y).map((weight) => (weight > negligible ? weight : 0));
  const isShared = kernel.features?.every((feature) => {
    const values = X.map(feature);
    return Math.abs(dot(times(weights, y), values)) <= 1e-9 * norm(weights) * norm(values);
  });
  return isShared ? weights : null;
}

// Such weights for two points of opposite classes in one place, if there are any.
function clash(X, y) {
  const places = X.map((point, i) => (y[i] > 0 ? String(point) : null));
  const negative = X.findIndex((point, i) => y[i] < 0 && places.includes(String(point)));
  if (negative < 0) return null;
  const positive = places.indexOf(String(X[negative]));
  return y.map((_, i) => Number(i === negative || i === positive));
}
