// The words and the numbers that go with a picture. They are those of svmviz.explore.
import { dot, sum, times } from "../solver/vectors.js";

// As svmviz.notation.number: 0.5, −1.25, 2019, 3e−07, ∞.
export function forReading(value, digits = 3) {
  const size = Math.abs(value);
  if (size === Infinity) return "∞";
  let text = `${+value.toPrecision(digits)}`;
  if (size >= 10 ** digits - 0.5) text = value.toFixed(0);
  if (size >= 1e7 || (size > 0 && size < 1e-4))
    text = (+value.toPrecision(digits)).toExponential().replace(/(e.)(\d)$/, "$10$2");
  return text.replaceAll("-", "−");
}

export const scoresOf = ({ y }, { margins }) => times(y, margins);
export const isFlatFit = (scene, fit) => scoresOf(scene, fit).every((f, _, all) => f === all[0]);

// A score of 0 predicts +1.
export const wrongRows = (scene, fit) =>
  scoresOf(scene, fit).map((score, row) => score >= 0 !== scene.y[row] > 0);

// w, for the linear kernel. A part that is only rounding is 0.
export function normalOf({ X, y }, { alpha }) {
  return [0, 1].map((axis) => {
    const terms = X.map((point, row) => alpha[row] * y[row] * point[axis]);
    return Math.abs(sum(terms)) > 1e-12 * sum(terms.map(Math.abs)) ? sum(terms) : 0;
  });
}

function fitHeading({ hard, C, kernel, gamma, degree }) {
  const margin = hard ? "Hard margin" : `Soft margin, C = ${forReading(C)}`;
  if (kernel === "rbf") return `${margin}, RBF with γ = ${forReading(gamma)}`;
  return kernel === "polynomial" ? `${margin}, polynomial of degree ${degree}` : margin;
}

export function reportFit(scene, fit) {
  const { alpha, b, margins, kinds } = fit;
  const slack = margins.map((margin) => Math.max(0, 1 - margin));
  const squaredNorm = isFlatFit(scene, fit) ? 0 : dot(alpha, margins);
  const values = { b, margin: 1 / Math.sqrt(squaredNorm), "½‖w‖²": squaredNorm / 2 };
  if (!scene.hard) {
    const cost = scene.C * sum(slack);
    const errors = sum(wrongRows(scene, fit));
    Object.assign(values, { "C Σξ": cost, objective: squaredNorm / 2 + cost, errors });
  }
  const readouts = Object.entries(values).map(([name, value]) => [name, forReading(value)]);
  if (scene.kernel === "linear")
    readouts.unshift(["w", `(${normalOf(scene, fit).map((part) => forReading(part)).join(", ")})`]);

  const count = (kind) => kinds.filter((each) => each === kind).length;
  const [free, bounded] = [count("free"), count("bounded")];
  const split = scene.hard ? "" : `: ${free} free (0 < α < C) and ${bounded} bounded (α = C)`;
  const rows = kinds.map((kind, row) => {
    const numbers = [margins[row], slack[row], alpha[row]].map((value) => forReading(value));
    return [`${row}`, ...numbers, kind];
  });
  return {
    heading: fitHeading(scene),
    readouts,
    sentence: `${free + bounded} of the ${kinds.length} points are support vectors (SVs)${split}.`,
    table: [["row", "y·f", "ξ", "α", "category"], ...rows],
    failed: false,
  };
}

export function reportFailure(scene, { failure }) {
  const wayOut = "Move the points apart, or untick “hard margin”.";
  const easier = [scene.hard ? "the soft margin" : "a smaller C"];
  if (scene.kernel === "polynomial") easier.push("a lower degree");
  if (scene.kernel === "rbf") easier.push("a larger γ");
  const overlap =
    scene.kernel === "linear"
      ? ["No hard margin: the hulls meet",
        `No line separates these classes: the starred point lies in the convex hull of both. ${wayOut}`]
      : ["No hard margin with this kernel",
        `This kernel cannot separate the starred points. ${wayOut}`];
  const [heading, sentence] = {
    solving: [fitHeading(scene), "Solving…"],
    "one class": ["Only one class", "An SVM needs two classes. Relabel a point, or add one."],
    "not separable": overlap,
    uncertified: [
      "No certified answer",
      "Rounding is too large here to check the optimality (KKT) conditions, so no boundary is " +
        `drawn. Try ${easier.join(", or ")}.`,
    ],
  }[failure];
  const failed = failure === "one class" || failure === "uncertified";
  return { heading, readouts: [], sentence, table: [], failed };
}
