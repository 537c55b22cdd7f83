// The marks of svmviz.plots.style, as SVG paths on the page. playground.css has their colours.

const shortNumber = (value) => Math.round(100 * value) / 100;
const pathPoint = (point) => `${shortNumber(point[0])} ${shortNumber(point[1])}`;

export const linePath = (points) => `M${points.map(pathPoint).join("L")}`;

const circleOutline = (r) => `m${-r} 0a${r} ${r} 0 0 0 ${2 * r} 0a${r} ${r} 0 0 0 ${-2 * r} 0z`;

function starOutline(radius) {
  const corners = Array.from({ length: 10 }, (_, k) => {
    const [reach, angle] = [k % 2 ? 0.38 * radius : radius, (k * Math.PI) / 5];
    return [reach * Math.sin(angle), -reach * Math.cos(angle)];
  });
  const sides = corners.slice(1).map(([x, y], k) => [x - corners[k][0], y - corners[k][1]]);
  return `m${pathPoint(corners[0])}l${sides.map(pathPoint).join(" ")}z`;
}

// name: its radius, and its outline from its centre
const MARKER_SHAPES = {
  negative: [3.75, circleOutline],
  positive: [4.25, (r) => `m0 ${-r}l${-r} ${2 * r}h${2 * r}z`],
  free: [7.5, circleOutline],
  bounded: [7.5, circleOutline],
  misclassified: [3.5, (r) => `m${-r} ${-r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`],
  witness: [10.5, starOutline],
  w: [6.5, (r) => `m${-r} 0h${r}v-2.5l${r} 2.5l${-r} 2.5v-2.5z`],
};

export function markerPath(name, places, scale = 1) {
  const [radius, outline] = MARKER_SHAPES[name];
  const shape = outline(shortNumber(radius * scale));
  return places.map((place) => `M${pathPoint(place)}${shape}`).join("");
}

// An arrow with a solid head, which ends at `tip`.
export function arrowPath(tail, tip) {
  const length = Math.hypot(tip[0] - tail[0], tip[1] - tail[1]);
  const [dx, dy] = tip.map((value, axis) => (value - tail[axis]) / length);
  const back = (along, aside) => [tip[0] - along * dx + aside * dy, tip[1] - along * dy - aside * dx];
  return `${linePath([tail, back(5, 0)])}${linePath([tip, back(5.6, 2.8), back(5.6, -2.8)])}z`;
}

export const markSvg = (name, path) => `<path class="playground-${name}" d="${path}"/>`;
