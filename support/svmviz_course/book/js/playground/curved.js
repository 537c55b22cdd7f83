// The geometry of a curved boundary. It has the methods of straight.js.
import { clip } from "../solver/vectors.js";
import { contourLoops, thinnedLine } from "./contours.js";
import { gridError, isBeforeBorder, scoreGrid } from "./grid.js";
import { scoresOf } from "./report.js";
import { isInPlane } from "./scene.js";

const GRID_DENSITIES = [14, 28]; // nodes in a length of 1: the first that is true to the points is used

export class CurvedBoundary {
  #grid;
  #loops = new Map();
  #pointsOn;

  constructor(scene, fit) {
    const scores = scoresOf(scene, fit);
    this.#pointsOn = (level) => scene.X.filter((_, row) => scores[row] === level);
    let error;
    for (const perUnit of GRID_DENSITIES) {
      this.#grid = scoreGrid(scene, fit, perUnit);
      error = gridError(this.#grid, scene.X, scores);
      if (error <= 0.15) break;
    }
    this.tooFine = error > 0.5;
  }

  curves(level) {
    if (!this.#loops.has(level)) this.#loops.set(level, contourLoops(this.#grid, level).map(thinnedLine));
    return this.#loops.get(level);
  }

  between(low, high) {
    return [...this.curves(low), ...this.curves(high)];
  }

  isInView(level) {
    return contourLoops(this.#grid, level).some((loop) => loop.some(isInPlane));
  }

  // It is undefined if no place within reach has this score.
  nearest([x1, x2], level) {
    let best;
    let least = Infinity;
    // Round a support vector on a narrow peak, the margin can be too small for the grid.
    for (const point of this.#pointsOn(level)) {
      const squared = (point[0] - x1) ** 2 + (point[1] - x2) ** 2;
      if (squared < least) [best, least] = [point, squared];
    }
    for (const loop of this.curves(level)) {
      for (let k = 1; k < loop.length; k++) {
        const start = loop[k - 1];
        const dx = loop[k][0] - start[0];
        const dy = loop[k][1] - start[1];
        const ex = x1 - start[0];
        const ey = x2 - start[1];
        const share = clip((ex * dx + ey * dy) / (dx * dx + dy * dy), 0, 1);
        const squared = (ex - share * dx) ** 2 + (ey - share * dy) ** 2;
        if (!(squared < least)) continue;
        least = squared;
        best = [start[0] + share * dx, start[1] + share * dy];
      }
    }
    return best && isBeforeBorder(best) ? best : undefined;
  }
}
