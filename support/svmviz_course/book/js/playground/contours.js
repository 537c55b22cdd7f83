// Level curves by marching squares. `Z` has the values of a grid, row by row, at the ticks `xs` and `ys`.

const SLIGHT = 0.001; // a distance in the plane, which is a twentieth of a pixel

// Closed curves around all that is above the level. The grid's border must be below it.
export function contourLoops({ xs, ys, Z }, level) {
  const width = xs.length;
  const next = new Map(); // side 2k goes right from the grid's node k, and side 2k + 1 goes up

  function crossCell(node) {
    const corners = [Z[node], Z[node + 1], Z[node + width + 1], Z[node + width]];
    const sides = [2 * node, 2 * (node + 1) + 1, 2 * (node + width), 2 * node + 1];
    const isAbove = (k) => corners[k % 4] > level;
    // At a saddle, the mean of the corners decides which two of them are joined.
    const turn = corners[0] + corners[1] + corners[2] + corners[3] > 4 * level ? 3 : 1;
    for (let entry = 0; entry < 4; entry++) {
      if (isAbove(entry) || !isAbove(entry + 1)) continue;
      let exit = entry + turn;
      while (!isAbove(exit) || isAbove(exit + 1)) exit += turn;
      next.set(sides[entry], sides[exit % 4]);
    }
  }

  function crossing(side) {
    const node = side >> 1;
    const goesUp = side & 1;
    const i = node % width;
    const j = (node - i) / width;
    const share = (level - Z[node]) / (Z[node + (goesUp ? width : 1)] - Z[node]);
    if (goesUp) return [xs[i], ys[j] + share * (ys[j + 1] - ys[j])];
    return [xs[i] + share * (xs[i + 1] - xs[i]), ys[j]];
  }

  for (let row = 0; row < Z.length - width; row += width) {
    let left = 0; // how many of a cell's two left corners are above the level
    for (let k = row + 1; k < row + width; k++) {
      const right = (Z[k] > level ? 1 : 0) + (Z[k + width] > level ? 1 : 0);
      if ((left + right) % 4) crossCell(k - 1);
      left = right;
    }
  }

  const loops = [];
  for (const first of next.keys()) {
    const sides = [first];
    while (next.has(sides.at(-1))) {
      const side = sides.at(-1);
      sides.push(next.get(side));
      next.delete(side);
    }
    loops.push(sides.map(crossing));
  }
  return loops;
}

// A line without the corners that are too slight to see. Each costs time to write and to draw.
export function thinnedLine(points) {
  const kept = [points[0]];
  for (let k = 1; k < points.length - 1; k++) {
    const from = kept.at(-1);
    const dx = points[k + 1][0] - from[0];
    const dy = points[k + 1][1] - from[1];
    const aside = dx * (points[k][1] - from[1]) - dy * (points[k][0] - from[0]);
    const along = dx * (points[k][0] - from[0]) + dy * (points[k][1] - from[1]);
    const squaredLength = dx * dx + dy * dy;
    const turnsBack = along < 0 || along >= squaredLength;
    if (turnsBack || aside * aside > SLIGHT ** 2 * squaredLength) kept.push(points[k]);
  }
  return [...kept, points.at(-1)];
}
