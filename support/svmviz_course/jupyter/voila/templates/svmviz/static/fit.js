// Fits each page to the screen, or to the paper.
(() => {
  const slides = () => document.querySelectorAll(".slide");

  // Text takes the largest type at which it fits. Labs and pictures share the height that is left.
  function fit(slide) {
    const content = slide.firstChild;
    const all = [...slide.querySelectorAll(".svmviz, img:not(.svmviz *)")];
    const pictures = all.filter((picture) => picture.checkVisibility());
    if (!slide.clientHeight || slide.contains(document.fullscreenElement)) return;
    const share = !pictures.length ? 0 : pictures.some((each) => each.matches(".svmviz")) ? 0.8 : 0.5;
    let room;
    for (let type = 32; type >= 16; type--) {
      content.style.setProperty("--type", type);
      const text = pictures.reduce((rest, each) => rest - each.offsetHeight, content.offsetHeight);
      room = slide.clientHeight - text - 2;
      const wanted = slide.clientHeight * (type > 24 ? share : Math.min(share, 0.3));
      if (room >= wanted && content.scrollWidth <= content.clientWidth + 1) break;
    }
    const height = Math.max(room / (pictures.length || 1), 100);
    if (pictures.length) slide.classList.add("fitted");
    // Heights are rounded, and a change of one pixel could swing back and forth for ever.
    if (!(Math.abs(height - parseFloat(slide.style.getPropertyValue("--svmviz-height"))) < 2)) {
      slide.style.setProperty("--svmviz-height", `${Math.floor(height)}px`);
    }
  }

  // The next page too, so that the kernel has drawn its lab by the time that it is wanted.
  const fitCurrent = () => document.querySelectorAll(".slide.current, .current + .slide").forEach(fit);
  const resized = new ResizeObserver(() => requestAnimationFrame(fitCurrent));
  for (const slide of slides()) [slide, slide.firstChild].forEach((box) => resized.observe(box));
  addEventListener("turn", fitCurrent);

  // The class gives the pages the paper's size already, so that they can be measured.
  addEventListener("beforeprint", () => {
    document.body.classList.add("printing");
    slides().forEach(fit);
  });
  addEventListener("afterprint", () => {
    document.body.classList.remove("printing");
    fitCurrent();
  });
})();
