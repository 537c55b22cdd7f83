// A browser moves a slider as soon as a finger lands on it, though the finger may be there to scroll.

const SIDEWAYS = 8; // px that a finger must go along the slider, before it counts as a drag

// Holds back a slider's "input" events until the touch has proved to be a tap or a sideways drag.
export function ignoreScrollingFingers(input) {
  let touch = null;
  const letThrough = () => {
    const { wanted } = touch;
    touch = null;
    if (wanted === undefined) return;
    input.value = wanted;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  input.addEventListener("pointerdown", ({ pointerType, clientX, clientY }) => {
    touch = pointerType === "mouse" ? null : { x: clientX, y: clientY, before: input.value };
  });
  input.addEventListener("input", (event) => {
    if (!touch) return;
    event.stopImmediatePropagation();
    touch.wanted = input.value;
    input.value = touch.before;
  }, { capture: true });
  input.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!touch) return;
    const [along, across] = [clientX - touch.x, clientY - touch.y].map(Math.abs);
    if (along > Math.max(SIDEWAYS, across)) letThrough();
  });
  // When the page scrolls there is no "pointerup", and the touch goes on until the finger lifts.
  input.addEventListener("pointerup", () => touch && letThrough());
  for (const type of ["touchend", "touchcancel"])
    input.addEventListener(type, () => { touch = null; });
}
