// On a slide, asks the kernel for a picture that fits with its type as large as the lab's own.

const INCH = 72; // points
const STEP = 0.02; // inches; a smaller change is not worth a new picture

export function watchRoom(root, link, leastType, signal) {
  const easel = root.querySelector(".svmviz-figure-area");
  let asked;
  function measure() {
    const style = getComputedStyle(root);
    if (!style.getPropertyValue("--svmviz-projected") || !easel.offsetHeight) return;
    const pixelsPerInch = (parseFloat(style.fontSize) / leastType) * INCH;
    const { width, height } = easel.getBoundingClientRect();
    const size = [width, height].map((side) => Math.max(1, Math.floor(side / pixelsPerInch / STEP) * STEP));
    if (`${size}` === asked) return;
    asked = `${size}`;
    link.act({ do: "room", size });
  }
  // The controls arrive a moment after the picture, and take some of its room.
  let timer;
  const resized = new ResizeObserver(() => {
    clearTimeout(timer);
    link.resizing = true;
    timer = setTimeout(() => {
      measure();
      link.resizing = false;
    }, 60);
  });
  resized.observe(easel);
  signal.addEventListener("abort", () => resized.disconnect());
}
