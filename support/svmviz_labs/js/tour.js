// "Show me": takes a lab through the steps of its tour, which Python has. Steps count from 1.

const DURATION = 1100; // ms from one step to the next

export class Tour {
  animating = null; // the action that is under way
  interrupted = 0; // the step whose animation was interrupted, before its sentence was shown

  constructor({ root, link, steps }) {
    Object.assign(this, { link, steps });
    // The reader takes over at once, wherever the animation has got to.
    const takeOver = ({ target, key }) => {
      if (target.closest("[data-action^=tour]") || ["Tab", "Shift"].includes(key)) return;
      if (this.animating) this.interrupted = this.animating.step;
      this.cancel();
    };
    for (const type of ["pointerdown", "keydown"])
      root.addEventListener(type, takeOver, { capture: true });
  }

  // The step that the lab is at, or on its way to. Before the first it is 0.
  get step() {
    const asked = this.animating ?? this.link.pending.findLast((action) => action.do === "tour");
    return (asked ?? this.link.latest).step;
  }

  // The step to go on to. One that was interrupted comes again.
  get next() {
    const { step } = this;
    const again = step > 0 && step === this.interrupted && !this.link.latest.said;
    return again ? step : step + 1;
  }

  // Whether the picture is between two steps.
  get underWay() {
    return !!this.animating || this.link.pending.some((action) => action.do === "tour");
  }

  go(step, { animate = true, hidden = false } = {}) {
    this.cancel();
    this.interrupted = 0;
    const start = performance.now();
    const jump = !animate || matchMedia("(prefers-reduced-motion: reduce)").matches;
    const action = { do: "tour", name: "tour", step, hidden, gesture: start };
    const tick = () => {
      const time = (performance.now() - start) / DURATION;
      const { latest } = this.link;
      if (jump || time >= 1 || (latest.step === step && latest.said)) {
        this.cancel();
        this.link.act(action);
      } else {
        this.link.move({ ...action, time });
        this.timer = setTimeout(tick, 20);
      }
    };
    this.animating = action;
    tick();
  }

  cancel() {
    clearTimeout(this.timer);
    this.animating = null;
  }
}
