// On a slide, asks the kernel for a picture that fits with its text as large as the lab's own.

const INCH = 72; // points
const STEP = 0.02; // inches; a smaller change is not worth a new picture

export function fitToSlide(root, link, minFont, signal) {
  const area = root.querySelector(".svmviz-figure-area");
  let asked;
  function measure() {
    const style = getComputedStyle(root);
    if (!style.getPropertyValue("--svmviz-projected") || !area.offsetHeight) return;
    const pixelsPerInch = (parseFloat(style.fontSize) / minFont) * INCH;
    const { width, height } = area.getBoundingClientRect();
    const inches = (pixels) => Math.max(1, Math.floor(pixels / pixelsPerInch / STEP) * STEP);
    const size = [inches(width), inches(height)];
    if (`${size}` === asked) return;
    asked = `${size}`;
    link.act({ do: "resize", size });
  }
  // The controls arrive a moment after the picture, and take some of its space.
  let timer;
  const resized = new ResizeObserver(() => {
    clearTimeout(timer);
    link.resizing = true;
    timer = setTimeout(() => {
      measure();
      link.resizing = false;
    }, 60);
  });
  resized.observe(area);
  signal.addEventListener("abort", () => resized.disconnect());
}
