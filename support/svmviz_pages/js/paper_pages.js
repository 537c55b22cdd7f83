// Shares out the blocks of a copy among pages. The browser cannot: it adds no empty page to
// make their number even, and it repeats no header.

const BLOCKS = "address, blockquote, div, dl, figure, footer, h1, h2, h3, h4, header, hr, ol, p, pre, section, table, ul";

export function paperElement(tag, className, ...contents) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...contents);
  return node;
}

// Text that stands between blocks becomes a block, so that it can be measured and moved.
export function wrapLooseText(parent) {
  let wrapper = null;
  for (const node of [...parent.childNodes]) {
    if (node.matches?.(BLOCKS)) wrapper = null;
    else if (wrapper) wrapper.append(node);
    else if (node.nodeType === Node.ELEMENT_NODE || node.textContent.trim()) {
      wrapper = parent.insertBefore(paperElement("div", ""), node);
      wrapper.append(node);
    }
  }
  for (const section of parent.querySelectorAll(":scope > section")) wrapLooseText(section);
}

// Only reads, so that many galleys can be measured with one layout.
export function measureGalley(galley) {
  const [header, ...blocks] = [...galley.children].map(measureBlock);
  return { header: header.node, blocks, room: galley.clientHeight - header.height };
}

function measureBlock(node) {
  const { marginTop, marginBottom } = getComputedStyle(node);
  const margins = Number.parseFloat(marginTop) + Number.parseFloat(marginBottom);
  const width = Math.max(node.offsetWidth, node.scrollWidth);
  const lineWidth = node.closest(".paper-galley").clientWidth;
  const canSplit = node.localName === "section" && node.childElementCount > 0;
  return {
    node,
    height: Math.max(node.getBoundingClientRect().height, node.scrollHeight) + margins,
    widthScale: width > lineWidth + 1 ? lineWidth / width : 1,
    parts: canSplit ? [...node.children].map(measureBlock) : null,
  };
}

export function pagesOfGalley({ header, blocks, room }) {
  const pages = [[]];
  let left = room;

  function place(block) {
    const { parts, height, widthScale } = block;
    // A first section is split rather than leave the title alone on its page.
    const mayMove = height <= room && pages.at(-1).some((node) => node.localName === "section");
    if (parts && (widthScale < 1 || (height > left && !mayMove))) {
      // Each part gets the section's own padding and border, if it has any.
      const frame = Math.max(0, parts.reduce((rest, part) => rest - part.height, height));
      for (const part of parts) place({ ...part, node: inSectionLike(block.node, part.node), height: part.height + frame });
      return;
    }
    const scale = Math.min(widthScale, room / height, 1);
    if (height * scale > left && pages.at(-1).length) {
      pages.push([]);
      left = room;
    }
    pages.at(-1).push(scale < 1 ? shrunk(block, scale) : block.node);
    left -= height * scale;
  }

  blocks.forEach(place);
  if (pages.length % 2) pages.push([paperElement("p", "paper-empty", "This page is empty.")]);
  return pages.map((nodes, k) => {
    const top = header.cloneNode(true);
    top.querySelector(".paper-number").textContent = `${k + 1} of ${pages.length}`;
    return paperElement("div", "paper-page", top, ...nodes);
  });
}

function inSectionLike(section, node) {
  const copy = section.cloneNode(false);
  copy.append(node);
  return copy;
}

function shrunk({ node, height }, scale) {
  const inner = paperElement("div", "", node);
  Object.assign(inner.style, { scale, transformOrigin: "0 0" });
  const outer = paperElement("div", "paper-shrunk", inner);
  Object.assign(outer.style, { height: `${height * scale}px`, contain: "size layout" });
  return outer;
}
