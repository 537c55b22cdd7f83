// A scene as the end of an address: #points=x₁,x₂,y_x₁,x₂,y&C=1&gamma=1&degree=3&hard=0&kernel=rbf
// The kernel comes last, so that a link that was cut short anywhere is refused.
import { isInPlane, KERNEL_NAMES, MOST_POINTS, Refusal, SLIDER_STOPS } from "./scene.js";

const LONGEST_FRAGMENT = 6000; // 200 points fit, even if a mail program has escaped the commas
const POINT_IN_LINK = /^-?\d(\.\d\d?)?,-?\d(\.\d\d?)?,-?1$/;

export function fragmentOf({ X, y, C, gamma, degree, hard, kernel }) {
  const points = X.map((point, row) => [...point, y[row]].join(",")).join("_");
  return `#points=${points}&C=${C}&gamma=${gamma}&degree=${degree}&hard=${+hard}&kernel=${kernel}`;
}

export function linkTo(scene) {
  return new URL(fragmentOf(scene), location.href).href;
}

// Whether a fragment is empty, or is the kind of name that a heading has.
export function isHeadingAnchor(fragment) {
  return /^#?[\w-]{0,100}$/.test(fragment) || !!document.querySelector(":target");
}

// Only numbers and the name of a known kernel come out of it. Anything else is a Refusal.
export function sceneOf(fragment) {
  const fields = new URLSearchParams(fragment.slice(1, LONGEST_FRAGMENT));
  const points = (fields.get("points") ?? "").split("_");
  if (fragment.length > LONGEST_FRAGMENT || points.length > MOST_POINTS)
    throw new Refusal(`This link is too large: the playground takes up to ${MOST_POINTS} points.`);

  const rows = points.map((point) => point.split(",").map(Number));
  const scene = {
    X: rows.map((row) => row.slice(0, 2)),
    y: rows.map((row) => row[2]),
    kernel: fields.get("kernel"),
    hard: fields.get("hard") === "1",
  };
  for (const name of Object.keys(SLIDER_STOPS)) scene[name] = Number(fields.get(name));

  const isInRange = ([name, stops]) => stops[0] <= scene[name] && scene[name] <= stops.at(-1);
  const hasPoints = points.length >= 2 && points.every((point) => POINT_IN_LINK.test(point));
  const hasSettings =
    Object.hasOwn(KERNEL_NAMES, scene.kernel) &&
    ["0", "1"].includes(fields.get("hard")) &&
    Number.isInteger(scene.degree) &&
    Object.entries(SLIDER_STOPS).every(isInRange);
  if (hasPoints && hasSettings && scene.X.every(isInPlane)) return scene;
  throw new Refusal("This link is damaged. Perhaps only a part of it was copied.");
}
