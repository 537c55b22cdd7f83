() => {
  const slide = document.querySelector(".slide.current");
  const faults = [];
  const bottom = document.querySelector("nav").getBoundingClientRect().top;
  const screen = { left: 0, top: 0, right: innerWidth, bottom };
  const content = slide.firstElementChild;
  const parts = "p, li, pre, table, img, mjx-math, .svmviz, .svmviz button, .svmviz input";
  for (const part of [content, ...slide.querySelectorAll(parts)]) {
    const box = part.getBoundingClientRect();
    if (!box.height || !part.checkVisibility({ visibilityProperty: true })) continue;
    // A lab may hold a table that scrolls.
    if (part.closest(".svmviz") && !part.matches(".svmviz, button, input, mjx-math")) continue;
    const frame = part.parentElement.closest(".svmviz")?.getBoundingClientRect() ?? screen;
    const beyond = Math.max(
      frame.left - box.left, frame.top - box.top, box.right - frame.right, box.bottom - frame.bottom,
    );
    if (beyond > 1) faults.push(`<${part.localName}> is clipped by ${Math.round(beyond)} px`);
  }
  if (content.scrollWidth > content.clientWidth + 1) faults.push("the content is too wide");
  // Nobody scrolls a lab's readouts in front of a class.
  for (const notes of slide.querySelectorAll(".svmviz-notes")) {
    if (notes.scrollHeight > notes.clientHeight + 4) faults.push("a lab's readouts are clipped");
  }
  const size = parseFloat(getComputedStyle(content).fontSize);
  const floor = (24 * innerHeight) / 720 - 0.1;
  if (size < floor) {
    faults.push(`too much on one page: it fits only at ${size.toFixed(0)} px`);
  }
  // The same floor holds inside a lab: for its words, and for the type of its picture.
  for (const lab of slide.querySelectorAll(".svmviz")) {
    const walker = document.createTreeWalker(lab, NodeFilter.SHOW_TEXT);
    const holders = [...lab.querySelectorAll("select")];
    while (walker.nextNode()) if (walker.currentNode.data.trim()) holders.push(walker.currentNode.parentElement);
    for (const node of holders.filter((each) => each.checkVisibility())) {
      const scale = node.ownerSVGElement?.getScreenCTM().a ?? 1;
      const type = parseFloat(getComputedStyle(node).fontSize) * scale;
      if (type < floor) faults.push(`a lab's <${node.localName}> has type of ${type.toFixed(1)} px`);
    }
    for (const box of lab.querySelectorAll(".svmviz-table, .svmviz-toolbar, .svmviz-readouts")) {
      if (box.scrollWidth > box.clientWidth + 1) faults.push(`${box.className} is too wide`);
    }
  }
  const prose = [...slide.querySelectorAll(".jp-MarkdownOutput")].map((cell) => {
    const copy = cell.cloneNode(true);
    copy.querySelectorAll("mjx-container, code").forEach((node) => node.remove());
    return copy.textContent;
  });
  if (/\$.+\$|\\begin\{/s.test(prose.join(" "))) faults.push("maths is not rendered");
  if (slide.querySelector("mjx-merror, mjx-mtext[style*='red']")) faults.push("maths has an error");
  if (slide.querySelector(".error")) faults.push(slide.querySelector(".error").textContent);
  return [...new Set(faults)];
}
