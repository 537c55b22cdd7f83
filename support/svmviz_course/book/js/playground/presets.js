// The scene that the playground opens with, and its presets.
import { inHundredths } from "./scene.js";

const USUAL_SETTINGS = { kernel: "linear", hard: false, C: 1, gamma: 1, degree: 3 };

// Normal noise that is the same on every visit: Lehmer's generator, then Box and Muller's transform.
function seededNoise(seed) {
  let last = seed;
  const uniform = () => {
    last = (last * 48271) % 2147483647;
    return last / 2147483647;
  };
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}

// Half of the points are in each class. `curve(label, t)` is where they gather, for t from 0 to 1.
function scattered(count, spread, seed, curve) {
  const [noise, half] = [seededNoise(seed), count / 2];
  const y = Array.from({ length: count }, (_, row) => (row < half ? -1 : 1));
  const centres = y.map((label, row) => curve(label, (row % half) / half));
  return { X: centres.map((centre) => inHundredths(centre.map((v) => v + spread * noise()))), y };
}

function listedPoints(negative, positive) {
  return { X: [...negative, ...positive], y: [...negative.map(() => -1), ...positive.map(() => 1)] };
}

const onCircle = (radius, turns) =>
  [Math.cos, Math.sin].map((wave) => radius * wave(2 * Math.PI * turns));
const twoClouds = (gap) => (label) => [0.45 * gap * label, 0.22 * gap * label];
const ringAndCore = (label, t) => onCircle(label > 0 ? 0.6 : 2.2, t);
const twoSpirals = (label, t) => onCircle(label * (0.35 + 2.4 * t), 1.25 * t);

function twoMoons(label, t) {
  const [across, up] = onCircle(2.2, t / 2);
  return [label * (across - 1.1), label * (up - 0.5)];
}

export const OPENING_SCENE = {
  ...USUAL_SETTINGS,
  ...listedPoints(
    [[-1.3, 0.7], [-3.8, -0.2], [-3.4, -1.3], [-2.8, -0.4], [-2.6, -2.2], [-2.1, -1],
      [-1.5, -2.4], [-1.2, -1.1], [-0.7, -1.9], [-0.1, -2.3], [0, 0.1]],
    [[1.7, -0.6], [0.4, 2.3], [1.5, 1.2], [1.7, 2.4], [2.4, 0.5], [2.6, 1.6],
      [3.1, -0.6], [3.3, 2.3], [3.7, 0.7], [-0.3, 1.3]],
  ),
};
export const INVITING_ROW = 0; // the point that the opening picture asks the reader to drag

export const PRESET_SCENES = Object.fromEntries(
  Object.entries({
    "Two clouds, apart": { ...scattered(30, 0.7, 2024, twoClouds(4.6)), hard: true },
    "Two clouds, overlapping": scattered(60, 0.95, 1995, twoClouds(2.6)),
    "An intruder": listedPoints([[-2, 0], [-3, 0], [-0.5, 0]], [[0, 1], [0, -1], [2, 0]]),
    "Four corners": listedPoints([[-1, -1], [-1, 1]], [[1, -1], [1, 1]]),
    XOR: { ...listedPoints([[-1, -1], [1, 1]], [[-1, 1], [1, -1]]), kernel: "polynomial", degree: 2 },
    "A ring": { ...scattered(60, 0.28, 1963, ringAndCore), kernel: "polynomial", degree: 2 },
    "Two moons": { ...scattered(60, 0.3, 1992, twoMoons), kernel: "rbf", gamma: 0.5, C: 10 },
    "Two spirals": { ...scattered(160, 0.1, 1988, twoSpirals), kernel: "rbf", C: 10 },
  }).map(([name, scene]) => [name, { ...USUAL_SETTINGS, ...scene, preset: name }]),
);
