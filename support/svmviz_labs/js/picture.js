// The picture: layers of SVG that Python drew, changed in place from one frame to the next.
import { change, make } from "./dom.js";

export class Picture {
  constructor(figure) {
    this.svg = make("svg", figure, { role: "img" });
    // Frames reuse their ids, and in a page each must be unique.
    this.prefix = `svmviz-${Math.random().toString(36).slice(2)}-`;
  }

  show({ size, description, layers }) {
    change(this.svg, "viewBox", `0 0 ${size.join(" ")}`);
    change(this.svg, "aria-label", description);
    layers.forEach((markup, i) => {
      fillLayer(this.svg.children[i] ?? make("g", this.svg), markup, this.prefix);
    });
  }

  // Whether a place on the screen is on the layer with this role, or inside a shape of it.
  touches(role, { clientX: x, clientY: y }, reach) {
    const layer = `[data-role="${CSS.escape(role)}"]`;
    return [...this.svg.querySelectorAll(`${layer} :is(path, use):not(defs *)`)].some((shape) => {
      const { left, right, top, bottom } = shape.getBoundingClientRect();
      if (Math.max(left - x, x - right, top - y, y - bottom) > reach) return false;
      if (shape.localName === "use") return true;
      const toScreen = shape.getScreenCTM();
      const place = new DOMPoint(x, y).matrixTransform(toScreen.inverse());
      if (/z\s*$/i.test(shape.getAttribute("d")) && shape.isPointInFill(place)) return true;
      const [length, near] = [shape.getTotalLength(), reach / toScreen.a];
      for (let along = 0; along < length + near; along += near / 2) {
        const on = shape.getPointAtLength(along);
        if (Math.hypot(on.x - place.x, on.y - place.y) <= near) return true;
      }
      return false;
    });
  }
}

// One group per artist, and only those that differ from the last frame are touched.
function fillLayer(layer, markup, prefix) {
  if (layer.markup === markup) return;
  layer.markup = markup;
  const parts = markup.split("<!---->");
  while (layer.children.length > parts.length) layer.lastChild.remove();
  parts.forEach((part, i) => {
    const group = layer.children[i] ?? make("g", layer);
    if (group.markup === part) return;
    const wanted = make("g");
    group.markup = part;
    wanted.innerHTML = part.replaceAll("svmviz-id-", prefix);
    patchChildren(group, wanted);
  });
}

// Change a node's content to match another's. Laying out new markers costs far more than this.
function patchChildren(node, wanted) {
  const parts = [...wanted.childNodes];
  while (node.childNodes.length > parts.length) node.lastChild.remove();
  const names = (one) => `${one.nodeName} ${one.getAttributeNames?.()}`;
  parts.forEach((part, i) => {
    const old = node.childNodes[i];
    if (!old) node.append(part);
    else if (old.isEqualNode(part)) return;
    else if (!part.attributes || names(old) !== names(part)) old.replaceWith(part);
    else {
      for (const { name, value } of part.attributes) change(old, name, value);
      patchChildren(old, part);
    }
  });
}
