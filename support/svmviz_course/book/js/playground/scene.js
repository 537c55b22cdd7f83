// A scene is all that a fit depends on: { X, y, kernel, hard, C, gamma, degree }. None is ever
// changed. An edit returns what differs, or throws a Refusal.
import { clip } from "../solver/vectors.js";

export const MOST_POINTS = 200;
export const PLANE = [4.5, 3]; // how far a point can be from the origin, across and up
export const KERNEL_NAMES = { linear: "linear", polynomial: "polynomial", rbf: "RBF" };
const KEY_STEP = 0.1;
const SNAP_STEP = 0.5;

export class Refusal extends Error {}

// Ten stops from each power of ten to the next. Each is exactly the number that is shown.
function logStops(lowest, highest) {
  const length = 10 * (highest - lowest) + 1;
  return Array.from({ length }, (_, k) => +(10 ** (lowest + k / 10)).toPrecision(3));
}

export const SLIDER_STOPS = { C: logStops(-3, 3), gamma: logStops(-2, 1), degree: [1, 2, 3, 4, 5] };

export function nearestStop(name, value) {
  const gaps = SLIDER_STOPS[name].map((stop) => Math.abs(Math.log(stop / value)));
  return gaps.indexOf(Math.min(...gaps));
}

// `to` is a slider's share of its length, or the number of an option.
export function withSetting(scene, { name, to, by }) {
  if (name === "hard") return { hard: to === 1 };
  if (name === "kernel") return { kernel: Object.keys(KERNEL_NAMES)[to] };
  const last = SLIDER_STOPS[name].length - 1;
  const stop = by ? nearestStop(name, scene[name]) + by : Math.round(to * last);
  return { [name]: SLIDER_STOPS[name][clip(stop, 0, last)] };
}

export const isInPlane = (point) => point.every((value, axis) => Math.abs(value) <= PLANE[axis]);

export const inHundredths = (point) =>
  point.map((value, axis) => Math.round(100 * clip(value, -PLANE[axis], PLANE[axis])) / 100);

// A place in round numbers, `by` some presses of an arrow key from `start`.
export function placeNear(start, by, snapping) {
  const step = snapping ? SNAP_STEP : KEY_STEP;
  const wanted = start.map((value, axis) => value + step * by[axis]);
  return inHundredths(snapping ? wanted.map((value) => step * Math.round(value / step)) : wanted);
}

// The new point has the class of `row`; or the other, if only one class is left.
export function withPoint({ X, y }, row, place) {
  if (X.length >= MOST_POINTS)
    throw new Refusal(`The playground takes up to ${MOST_POINTS} points. Delete one first.`);
  return { X: [...X, place], y: [...y, y.includes(-y[row]) ? y[row] : -y[row]] };
}

export function withoutPoint({ X, y }, row) {
  if (X.length <= 2)
    throw new Refusal("Two points must stay. Add another before you delete this one.");
  return { X: X.toSpliced(row, 1), y: y.toSpliced(row, 1) };
}
