// "Show me": takes a lab through the steps of its tour, which Python has. Steps count from 1.

const GLIDE = 1100; // ms from one step to the next

export class Tour {
  gliding = null; // the action that is under way
  interrupted = 0; // the step whose glide a hand stopped, before its sentence was shown

  constructor({ root, link, steps }) {
    Object.assign(this, { link, steps });
    // A hand that comes in takes over at once, wherever the glide has got to.
    const takeOver = ({ target, key }) => {
      if (target.closest("[data-action^=tour]") || ["Tab", "Shift"].includes(key)) return;
      if (this.gliding) this.interrupted = this.gliding.step;
      this.stop();
    };
    for (const type of ["pointerdown", "keydown"])
      root.addEventListener(type, takeOver, { capture: true });
  }

  // The step that the lab is at, or on its way to. Before the first it is 0.
  get step() {
    const asked = this.gliding ?? this.link.pending.findLast((action) => action.do === "tour");
    return (asked ?? this.link.latest).step;
  }

  // The step to go on to. One that was interrupted comes again.
  get next() {
    const { step } = this;
    return step && step === this.interrupted && !this.link.latest.said ? step : step + 1;
  }

  // Whether the picture is still between two steps.
  get underWay() {
    return !!this.gliding || this.link.pending.some((action) => action.do === "tour");
  }

  go(step, { glide = true, hidden = false } = {}) {
    this.stop();
    this.interrupted = 0;
    const start = performance.now();
    const still = !glide || matchMedia("(prefers-reduced-motion: reduce)").matches;
    const action = { do: "tour", name: "tour", step, hidden, gesture: start };
    const tick = () => {
      const time = (performance.now() - start) / GLIDE;
      const { latest } = this.link;
      if (still || time >= 1 || (latest.step === step && latest.said)) {
        this.stop();
        this.link.act(action);
      } else {
        this.link.move({ ...action, time });
        this.timer = setTimeout(tick, 20);
      }
    };
    this.gliding = action;
    tick();
  }

  stop() {
    clearTimeout(this.timer);
    this.gliding = null;
  }
}
