// The connection to the kernel: actions go out in order, and this decides which frame is on show.
// One Link serves every view of the same lab.
import { onSlides } from "./dom.js";

const TIMEOUT = 4000; // ms without an answer before the lab says so
const MIN_INTERVAL = 25; // ms between moves, however fast the kernel is
const MOST_IN_FLIGHT = 10; // moves; enough for the full pace with a round trip of 250 ms
const NOTICES = {
  gone: "This lab's kernel is gone. To bring it back, choose Kernel ▸ Restart Kernel and Run All Cells.",
  "cut off": "The connection to the kernel is lost. If it does not return, run the cells again.",
  silent:
    "The kernel is not answering. If a cell is running, wait for it; if not, run the cells again.",
  connected: "",
};
// Slides have no menus and no cells.
const SLIDE_NOTICES = {
  gone: "This lab's kernel is gone. To bring it back, reload the page.",
  "cut off": "The connection to the kernel is lost. If it does not return, reload the page.",
  silent: "The kernel is not answering. If it stays silent, reload the page.",
  connected: "",
};

// Python and the slider reach the same stop with different rounding errors.
const keyOf = (settings) =>
  JSON.stringify(settings, (_, v) => (typeof v === "number" ? +v.toPrecision(10) : v));

export class Link extends EventTarget {
  tab = `${Math.random()}`;
  count = 0;
  unanswered = []; // sent, in order
  queued = null; // the newest move, while it waits to be sent
  sentAt = 0;
  prefetched = new Map(); // frames, by the settings of the controls
  kernelStatus = "connected"; // how the kernel is: a key of NOTICES
  resizing = false; // a picture of another size is about to be asked for

  constructor(model, controls) {
    super();
    Object.assign(this, { model, controls });
    this.latest = this.frame = this.read();
    this.drawMs = this.latest.drawMs;
    this.passed = [this.key()]; // the settings passed through since the frame on show
    model.on("change:frame", () => this.receive(this.read()));
    model.on("msg:custom", (message, buffers) => {
      if (message.prefetched) this.store(JSON.parse(message.prefetched));
      else this.dispatchEvent(new CustomEvent("reply", { detail: { ...message, buffers } }));
    });
    for (const { widget, trait } of controls) widget.on(`change:${trait}`, () => this.onControlChange());
  }

  get notice() {
    return (onSlides() ? SLIDE_NOTICES : NOTICES)[this.kernelStatus];
  }

  get pending() {
    return this.queued ? [...this.unanswered, this.queued] : this.unanswered;
  }

  get settled() {
    return !this.pending.length && !this.resizing && this.key() === keyOf(this.latest.settings);
  }

  // A click, or anything else that must not be lost. Returns its number.
  act(action) {
    const numbered = { ...action, n: ++this.count };
    this.post(this.queued ? [this.queued, numbered] : [numbered]);
    return this.count;
  }

  // A step of a drag or a slide, which the next step makes needless.
  move(action) {
    if (this.queued && this.queued.name !== action.name) this.flush();
    this.queued = { ...action, n: ++this.count };
    this.throttle();
  }

  flush() {
    if (this.queued) this.post([this.queued]);
  }

  // Moves do not wait for answers, or a slow network would show one picture per round trip. They go
  // no faster than the kernel draws, and only so many at once, so that no queue builds up.
  throttle() {
    clearTimeout(this.throttleTimer);
    if (!this.queued || this.unanswered.length >= MOST_IN_FLIGHT) return;
    const interval = 1.15 * this.drawMs + 4; // with some headroom, as frames vary
    const wait = this.sentAt + Math.max(MIN_INTERVAL, interval) - performance.now();
    if (wait <= 0 || !this.unanswered.length) this.flush();
    else this.throttleTimer = setTimeout(() => this.throttle(), wait);
  }

  // A busy ipykernel lets a message overtake others, so each repeats all that is unanswered.
  post(actions) {
    this.queued = null;
    this.sentAt = performance.now();
    this.unanswered.push(...actions);
    this.send({ actions: [...this.unanswered] });
    this.expectAnswer();
  }

  // Name the slider whose frames the kernel should send before they are needed.
  prefetch(name) {
    this.send({ prefetch: name });
  }

  send(message) {
    try {
      if (this.kernelStatus !== "gone") this.model.send({ ...message, tab: this.tab });
    } catch {
      this.report("gone");
    }
  }

  read() {
    const frame = JSON.parse(this.model.get("frame"));
    const [backdrop, legend] = this.model.get("backdrop_and_legends");
    return { ...frame, layers: [backdrop, this.model.get("marks_svg"), legend] };
  }

  key() {
    return keyOf(this.controls.map(({ widget, trait }) => widget.get(trait)));
  }

  receive(frame) {
    // A late answer for a stop that the slider has passed would make the picture step back.
    const overtaken =
      this.frame.batch && frame.version === this.frame.version &&
      !this.passed.includes(keyOf(frame.settings));
    this.latest = frame;
    this.drawMs = (this.drawMs + frame.drawMs) / 2;
    this.unanswered = this.unanswered.filter(({ n }) => n > (frame.answered[this.tab] ?? 0));
    clearTimeout(this.answerTimer);
    this.answerTimer = null;
    if (this.kernelStatus === "silent") this.kernelStatus = "connected";
    if (this.unanswered.length) this.expectAnswer();
    this.throttle();
    this.show(overtaken ? this.frame : frame);
  }

  show(frame) {
    this.frame = frame;
    const reached = this.passed.lastIndexOf(keyOf(frame.settings));
    if (reached > 0) this.passed = this.passed.slice(reached);
    this.dispatchEvent(new Event("frame"));
  }

  store(frame) {
    if (frame.batch !== this.batch) this.prefetched.clear();
    this.batch = frame.batch;
    this.prefetched.set(keyOf(frame.settings), frame);
    if (keyOf(this.frame.settings) !== this.key()) this.showPrefetched();
  }

  // A prefetched frame is shown only if it was made for exactly the present state.
  showPrefetched() {
    const frame = this.prefetched.get(this.key());
    const onlySlides = this.pending.every((action) => action.do === "slide");
    if (frame?.version === this.latest.version && onlySlides) this.show(frame);
  }

  onControlChange() {
    this.passed = [...this.passed.slice(-500), this.key()];
    this.showPrefetched();
    if (this.key() !== keyOf(this.latest.settings)) this.expectAnswer();
  }

  expectAnswer() {
    this.answerTimer ??= setTimeout(() => {
      if (this.kernelStatus === "connected") this.report("silent");
    }, TIMEOUT);
  }

  report(kernelStatus) {
    if (kernelStatus === this.kernelStatus) return;
    if (kernelStatus === "connected" && this.kernelStatus === "silent") return; // until it answers
    this.kernelStatus = kernelStatus;
    this.dispatchEvent(new Event("frame"));
  }
}
