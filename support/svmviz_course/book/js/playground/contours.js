// Level curves by marching squares. `Z` has the values of a grid, row by row, at the ticks `xs` and `ys`.

// Closed curves around all that is above the level. The grid's border must be below it.
export function contourLoops({ xs, ys, Z }, level) {
  const width = xs.length;
  const next = new Map(); // side 2k goes right from the grid's node k, and side 2k + 1 goes up

  function crossCell(node) {
    const corners = [node, node + 1, node + width + 1, node + width].map((k) => Z[k] - level);
    const sides = [2 * node, 2 * (node + 1) + 1, 2 * (node + width), 2 * node + 1];
    const isAbove = (k) => corners[k % 4] > 0;
    // At a saddle, the mean of the corners decides which two of them are joined.
    const turn = corners[0] + corners[1] + corners[2] + corners[3] > 0 ? 3 : 1;
    for (let entry = 0; entry < 4; entry++) {
      if (isAbove(entry) || !isAbove(entry + 1)) continue;
      let exit = entry + turn;
      while (!isAbove(exit) || isAbove(exit + 1)) exit += turn;
      next.set(sides[entry], sides[exit % 4]);
    }
  }

  function crossing(side) {
    const [node, goesUp] = [side >> 1, side & 1];
    const [i, j] = [node % width, Math.floor(node / width)];
    const share = (level - Z[node]) / (Z[node + (goesUp ? width : 1)] - Z[node]);
    if (goesUp) return [xs[i], ys[j] + share * (ys[j + 1] - ys[j])];
    return [xs[i] + share * (xs[i + 1] - xs[i]), ys[j]];
  }

  for (let row = 0; row < Z.length - width; row += width) {
    for (let k = row; k < row + width - 1; k++) {
      const above = (Z[k] > level) + (Z[k + 1] > level) + (Z[k + width] > level) + (Z[k + width + 1] > level);
      if (above % 4) crossCell(k);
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
