// The sheet that a picture is drawn on: its axes and its legend. Lengths are in points, as a lab's are.
import { markerPath, markSvg } from "./marks.js";
import { forReading } from "./report.js";
import { PLANE } from "./scene.js";

const LEGEND_LINES = new Set(["boundary", "margin", "slack", "hull"]);

// Only our own words and numbers are ever written into the picture.
export function textSvg(text, [x, y], look = "") {
  return `<text x="${x}" y="${y}" class="${look}">${text}</text>`;
}

class PictureSheet {
  // `unit` is the length of 1 on either axis, and `keyAt(k)` is the place of the legend's entry k.
  constructor({ size, left, top, unit, keyAt }) {
    Object.assign(this, { size, left, top, unit, keyAt });
    this.right = left + 2 * PLANE[0] * unit;
    this.bottom = top + 2 * PLANE[1] * unit;
    this.origin = [(left + this.right) / 2, (top + this.bottom) / 2];
    this.axes = this.#axes();
  }

  toPage = (point) => [this.origin[0] + point[0] * this.unit, this.origin[1] - point[1] * this.unit];

  // A handle's place is given as shares of the whole sheet, from its lower left corner.
  toShares(point) {
    const [x, y] = this.toPage(point);
    return [x / this.size[0], 1 - y / this.size[1]];
  }

  fromShares([across, up]) {
    const [x, y] = [across * this.size[0], (1 - up) * this.size[1]];
    return [(x - this.origin[0]) / this.unit, (this.origin[1] - y) / this.unit];
  }

  // `entries` are pairs of a mark's name and its label.
  legend(entries) {
    const keys = entries.map(([name, label], k) => {
      const [x, y] = this.keyAt(k);
      const path = LEGEND_LINES.has(name) ? `M${x - 9} ${y}h18` : markerPath(name, [[x, y]]);
      return markSvg(name, path) + textSvg(label, [x + 14, y + 4]);
    });
    return `<g data-role="legend">${keys.join("")}</g>`;
  }

  #axes() {
    const { left, right, top, bottom, origin } = this;
    let lines = `M${left} ${top}V${bottom}H${right}`;
    let labels = textSvg("x₁", [origin[0], bottom + 28], "playground-centred");
    labels += textSvg("x₂", [left - 32, origin[1] + 4]);
    for (let tick = -Math.floor(PLANE[0]); tick <= PLANE[0]; tick++) {
      const [x, y] = this.toPage([tick, tick]);
      lines += `M${x} ${bottom}v3.5`;
      labels += textSvg(forReading(tick), [x, bottom + 15], "playground-centred");
      if (Math.abs(tick) > PLANE[1]) continue;
      lines += `M${left} ${y}h-3.5`;
      labels += textSvg(forReading(tick), [left - 7, y + 4], "playground-right");
    }
    const box = `<path d="M${left} ${top}H${right}V${bottom}H${left}z"/>`;
    return `<clipPath id="svmviz-id-plane">${box}</clipPath>${markSvg("axes", lines)}${labels}`;
  }
}

export const WIDE_SHEET = new PictureSheet({
  size: [606, 334],
  left: 36,
  top: 24,
  unit: 46,
  keyAt: (k) => [470, 35 + 18 * k],
});

// For a phone, or beside the table.
export const COMPACT_SHEET = new PictureSheet({
  size: [390, 344],
  left: 33,
  top: 24,
  unit: 39,
  keyAt: (k) => [[14, 134, 286][Math.floor(k / 3)], 299 + 18 * (k % 3)],
});
