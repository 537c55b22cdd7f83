// The picture that svmviz.plot draws of a fit, or of the reason why there is none.
import { clip, dot, sum } from "../solver/vectors.js";
import { textSvg } from "./axes.js";
import { CurvedBoundary } from "./curved.js";
import { convexHull } from "./hull.js";
import { arrowPath, linePath, markerPath, markSvg } from "./marks.js";
import { INVITING_ROW, OPENING_SCENE } from "./presets.js";
import { forReading, isFlatFit, reportFailure, reportFit, scoresOf, wrongRows } from "./report.js";
import { StraightBoundary } from "./straight.js";

const CROWD = 60; // more marks of one kind than this start to cover each other

// The layers of one picture, from the back to the front, with what its legend and its notes will say.
class FitPicture {
  layers = [];
  notes = [];
  entries = [["negative", "y = −1"], ["positive", "y = +1"]];

  constructor(scene, sheet) {
    this.scene = scene;
    this.sheet = sheet;
    this.scale = clip((50 / scene.X.length) ** 0.18, 0.6, 1);
  }

  add(role, markup, attributes = "") {
    this.layers.push(`<g data-role="${role}" ${attributes}>${markup}</g>`);
  }

  // `lines` are lists of places in the plane. They are cut off at the axes.
  lines(role, lines, look = role, end = "") {
    const path = lines.map((line) => linePath(line.map(this.sheet.toPage)) + end).join("");
    this.add(role, markSvg(look, path), 'clip-path="url(#svmviz-id-plane)"');
  }

  // The more rings there are, the smaller and the lighter, so that the classes show.
  markers(name, places, role = name) {
    const isRing = name === "free" || name === "bounded";
    const weight = isRing ? Math.sqrt(Math.min(1, CROWD / places.length)) : 1;
    const scale = this.scale * Math.sqrt(weight);
    const path = markerPath(name, places.map(this.sheet.toPage), scale);
    this.add(role, markSvg(name, path), `style="--scale: ${scale}; --weight: ${weight}"`);
  }

  where(isChosen) {
    return this.scene.X.filter((_, row) => isChosen(row));
  }
}

function paintPoints(picture) {
  const { X, y } = picture.scene;
  const counts = new Map();
  for (const point of X) counts.set(`${point}`, (counts.get(`${point}`) ?? 0) + 1);
  const labels = [...counts].filter(([, count]) => count > 1).map(([point, count]) => {
    const [across, down] = picture.sheet.toPage(point.split(",").map(Number));
    return textSvg(`(${count})`, [across + 6, down - 6], "playground-count");
  });
  picture.add("point-count", labels.join(""));
  picture.markers("negative", picture.where((row) => y[row] < 0), "points");
  picture.markers("positive", picture.where((row) => y[row] > 0), "points");
}

function paintBoundary(picture, fit) {
  const { scene, sheet, notes } = picture;
  const isStraight = scene.kernel === "linear";
  const shape = isStraight ? new StraightBoundary(scene, fit) : new CurvedBoundary(scene, fit);
  picture.lines("band", shape.between(-1, 1), "band", "z");
  picture.lines("b-interval", fit.leeway ? shape.between(-fit.leeway, fit.leeway) : [], "b-interval", "z");
  picture.lines("margin", [...shape.curves(-1), ...shape.curves(1)]);
  picture.lines("boundary", shape.curves(0));
  const short = [...scene.y.keys()].filter((row) => fit.margins[row] < 1);
  const slack = short.map((row) => [scene.X[row], shape.nearest(scene.X[row], scene.y[row])]);
  picture.lines("slack", slack.filter(([, end]) => end), short.length < 30 ? "slack" : "crowded-slack");
  const arrow = isStraight && shape.arrow();
  picture.add("w", arrow ? markSvg("w", arrowPath(...arrow.map(sheet.toPage))) : "");

  if (shape.tooFine) notes.push("The curves have details that are too fine for this picture.");
  const verdict = commonVerdict(scene, fit);
  if (verdict && !shape.isInView(0)) notes.push(`The boundary misses the data: ${verdict}.`);
  if (fit.leeway) notes.push(leewayNote(fit, shape.isInView(-fit.leeway) || shape.isInView(fit.leeway)));
}

// What is predicted, if that is the same for all points.
function commonVerdict(scene, fit) {
  const signs = new Set(scoresOf(scene, fit).map((score) => (score >= 0 ? "+1" : "−1")));
  return signs.size === 1 ? `every point is predicted ${[...signs][0]}` : "";
}

function paintSolution(picture, fit) {
  const { scene, entries, notes } = picture;
  const isStraight = scene.kernel === "linear";
  if (isFlatFit(scene, fit)) {
    notes.push(`w = 0: no ${isStraight ? "line" : "boundary"} is worth its cost.`);
    notes.push(`Every score is b, so ${commonVerdict(scene, fit)}.`);
    if (fit.leeway) notes.push(leewayNote(fit, false));
  } else paintBoundary(picture, fit);

  paintPoints(picture);
  for (const kind of ["free", "bounded"])
    picture.markers(kind, picture.where((row) => fit.kinds[row] === kind));
  const wrong = wrongRows(scene, fit);
  picture.markers("misclassified", picture.where((row) => wrong[row]));

  entries.push(["boundary", "boundary, f = 0"], ["margin", "margins, f = ±1"]);
  if (isStraight) entries.push(["w", "direction of w"]);
  if (scene.hard) entries.push(["free", "support vector"]);
  else {
    entries.push(["slack", isStraight ? "slack, ξ/‖w‖" : "slack, to own margin"]);
    entries.push(["free", "free SV"], ["bounded", "bounded SV"], ["misclassified", "misclassified"]);
  }
}

function leewayNote(fit, isGreenInView) {
  const ends = (digits) => [-1, 1].map((side) => forReading(fit.b + side * fit.leeway, digits));
  const digits = [3, 4, 5, 6, 8].find((count) => new Set(ends(count)).size > 1) ?? 12;
  return `Any b in [${ends(digits).join(", ")}] is optimal${isGreenInView ? " (green)" : ""}.`;
}

// `weights` name a mean of each class, and the two means are one place in the feature space.
function paintOverlap(picture, { weights }) {
  const { X, y, kernel } = picture.scene;
  if (kernel !== "linear") {
    picture.markers("witness", picture.where((row) => weights[row] > 0));
    picture.entries.push(["witness", "cannot be separated"]);
    return;
  }
  for (const [name, label] of [["negative", -1], ["positive", 1]]) {
    const corners = convexHull(picture.where((row) => y[row] === label));
    picture.lines("hull", [corners], `${name}-${corners.length > 2 ? "hull" : "span"}`, "z");
  }
  const shared = [0, 1].map((axis) => dot(weights, X.map((point) => point[axis])) / sum(weights));
  picture.markers("witness", [shared]);
  picture.entries.push(["hull", "convex hull"], ["witness", "in both hulls"]);
}

function paintInvitation(picture) {
  const [x, y] = picture.sheet.toPage(picture.scene.X[INVITING_ROW]);
  const frame = `<rect x="${x - 12}" y="${y - 12}" width="24" height="24" rx="5"/>`;
  const arrow = markSvg("pointer", arrowPath([x - 42, y], [x - 17, y]));
  picture.add("invitation", frame + arrow + textSvg("Drag me", [x - 47, y + 4.5], "playground-right"));
}

// The part of a lab's frame that depends on the fit.
export function paintFit({ scene, fit }, sheet) {
  const picture = new FitPicture(scene, sheet);
  if (fit.weights) paintOverlap(picture, fit);
  if (fit.failure) paintPoints(picture);
  else paintSolution(picture, fit);
  if (scene === OPENING_SCENE) paintInvitation(picture);

  const { heading, ...words } = fit.failure ? reportFailure(scene, fit) : reportFit(scene, fit);
  const { layers, entries, notes } = picture;
  const sentence = [words.sentence, ...notes].join(" ");
  picture.add("title", textSvg(heading, [sheet.origin[0], sheet.top - 8], "playground-title"));
  return {
    ...words,
    sentence,
    size: sheet.size,
    layers: [sheet.axes, layers.join("<!---->"), sheet.legend(entries)],
    description: `${heading}: ${scene.X.length} points. ${sentence}`,
  };
}
