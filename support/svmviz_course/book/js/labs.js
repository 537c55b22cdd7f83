// Loads each recorded lab as it nears the screen, and says what the recording offers.
import { make, write } from "../../../svmviz_labs/js/dom.js";
import { build, NARROW } from "../../../svmviz_labs/js/ui.js";
import { addControls } from "./controls.js";
import { Player } from "./player.js";
import { loadRecording } from "./recording.js";

export function watchLabs() {
  const nearing = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      nearing.unobserve(target);
      loadLab(target);
    }
  }, { rootMargin: "200px" });
  for (const lab of document.querySelectorAll(".book-lab")) nearing.observe(lab);
}

async function loadLab(lab) {
  const [place, offer] = [".book-place", ".book-offer"].map((part) => lab.querySelector(part));
  const load = (narrow) => loadRecording(lab.dataset[narrow ? "narrow" : "wide"]);
  const narrow = lab.clientWidth < NARROW; // `place` is hidden until the theme has started
  const recording = await load(narrow).catch(() => null);
  if (!recording) {
    lab.classList.add("book-still-only");
    return write(offer, "This lab could not be loaded. Reload the page to try again.");
  }
  const player = new Player(recording, narrow, load);
  const root = make("div", null, { class: "svmviz" });
  place.replaceWith(root);
  const el = make("div", root, { class: "svmviz-canvas" });
  build(el, root, player, recording.setup, new AbortController().signal);
  addControls(root, player, recording.setup);
  addDots(root, player);
  const note = offer.parentElement;
  root.addEventListener("fullscreenchange", () => {
    if (document.fullscreenElement) root.append(note);
    else root.after(note);
  });
  const say = () => {
    write(offer, player.alsoMoved.length ? gaveWay(player) : onOffer(player.frame.handles));
    offer.classList.toggle("book-gave-way", player.alsoMoved.length > 0);
  };
  player.addEventListener("frame", say);
  say();
  lab.dispatchEvent(new CustomEvent("loaded", { detail: player }));
}

function onOffer(sets) {
  return sets.some(({ rows }) => rows.length)
    ? "This lab is a recording. Only what has a blue frame can be dragged."
    : "This lab is a recording.";
}

function gaveWay({ alsoMoved, recording, frame }) {
  const nameOf = (parameter) => {
    const control = recording.setup.controls.find(({ name }) => name === parameter);
    const set = frame.handles.find(({ name }) => parameter.startsWith(`${name}:`));
    if (control) return `“${control.label}”`;
    if (set?.rows.length > 1) return `${set.noun} ${parameter.split(":")[1]}`;
    return set ? `the ${set.noun.replace(/^the /, "")}` : "the data";
  };
  const names = new Intl.ListFormat("en").format(new Set(alsoMoved.map(nameOf)));
  return `That combination is not recorded, so ${names} changed too.`;
}

// While a handle has the focus, dots show the places that it can go to.
function addDots(root, player) {
  const dots = make("div", root.querySelector(".svmviz-figure"), { class: "book-dots" });
  let shown;
  const show = () => {
    const { set, row } = root.contains(document.activeElement) ? document.activeElement : {};
    const sweep = set && player.recording.sweep(player.scene.id, `${set.name}:${row}`);
    if (sweep === shown) return;
    shown = sweep;
    dots.replaceChildren();
    for (const id of sweep ?? []) {
      const [x, y] = player.recording.place(id, { ...set, row });
      make("i", dots, { style: `left: ${100 * x}%; bottom: ${100 * y}%` });
    }
  };
  for (const type of ["focusin", "focusout"]) root.addEventListener(type, show);
  player.addEventListener("frame", show);
}
