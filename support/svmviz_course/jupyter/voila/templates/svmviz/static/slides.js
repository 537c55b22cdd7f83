// Gathers the cells into pages, and steps through their fragments and tours.
(() => {
  const deck = document.getElementById("rendered_cells");
  const [status, notes, back, counter, forward] = document.querySelector("nav").children;
  let slides;
  let current = 0;
  let revealed = 0;
  const lastStep = (slide) => Number(slide.firstChild.lastChild.dataset.step);

  function gather() {
    slides = [...deck.querySelectorAll(".slide")];
    for (const cell of deck.querySelectorAll(":scope > :is(.cell, .note)")) {
      if (cell.matches(".note")) {
        cell.dataset.page = slides.length || 1;
        document.getElementById("notes").append(cell);
        continue;
      }
      if (!slides.length || cell.matches(".starts-page")) {
        const slide = deck.appendChild(document.createElement("section"));
        slide.className = "slide";
        slide.dataset.page = slides.push(slide);
        slide.append(document.createElement("div"));
      }
      const page = slides.at(-1).firstChild;
      // A fragment waits for a key, and so do the cells that continue it.
      const waits = page.lastChild && cell.matches(".fragment") ? 1 : 0;
      cell.dataset.step = Number(page.lastChild?.dataset.step ?? 0) + waits;
      page.append(cell);
    }
  }

  // An answer that is folded in the notebook has a page of its own here.
  for (const answer of deck.querySelectorAll("details.answer")) answer.open = true;

  // The cells that the latest key revealed.
  const newest = () => [...slides[current].querySelectorAll(`.cell[data-step="${revealed}"]`)];
  const isLoading = () => newest().some(window.loading.awaits);
  const isLost = ({ link }) => ["gone", "cut off"].includes(link.kernelStatus);
  // A lab that is still loading has no tour yet.
  const labsIn = (node) => [...node.querySelectorAll(".svmviz")].filter((lab) => lab.tour);

  function goTo(lab, step, animate) {
    lab.tour.go(step, { animate, hidden: !step && !!lab.closest(".hide-solution") });
  }

  // Takes a lab to its opening state, out of sight, so that no answer shows on the way.
  function rewind(lab) {
    lab.dataset.rewound = "";
    delete lab.dataset.shown;
    lab.toggleAttribute("data-toured", lab.tour.step > 0);
    if (lab.tour.step || lab.closest(".hide-solution")) goTo(lab, 0, false);
  }

  // A lab appears some time after its page, and is shown once it has its opening picture.
  function admitLabs() {
    for (const lab of labsIn(deck)) {
      if (!("rewound" in lab.dataset)) rewind(lab);
      if (lab.link.settled) lab.dataset.shown ??= "";
    }
    const lacksFormulas = slides[current].querySelector(".loading .unbroken");
    const words = isLoading() ? "Loading… Shift+Page Down goes on." : lacksFormulas ? "Loading…" : "";
    if (status.value !== words) status.value = words;
  }

  // Whether a tour had a step in this direction. A lab with no kernel must not hold the talk up.
  function stepTour(by) {
    const stepOf = ({ tour }) => (by > 0 ? tour.next : tour.step - 1);
    const canStep = (lab) => stepOf(lab) >= 0 && stepOf(lab) <= lab.tour.steps && !isLost(lab);
    const lab = newest().flatMap(labsIn).filter(canStep).at(by > 0 ? 0 : -1);
    if (lab) goTo(lab, stepOf(lab), true);
    return !!lab;
  }

  function show(index, step = 0) {
    const next = Math.max(0, Math.min(slides.length - 1, index));
    if (next !== current && deck.contains(document.fullscreenElement)) document.exitFullscreen();
    const rewinds = next !== current && !step; // so that a rehearsal gives no answer away
    current = next;
    slides.forEach((slide, i) => {
      slide.classList.toggle("current", i === current);
      slide.inert = i !== current;
    });
    revealed = Math.min(step, lastStep(slides[current]));
    for (const cell of slides[current].firstChild.children) cell.inert = cell.dataset.step > revealed;
    for (const lab of rewinds ? labsIn(slides[current]) : []) {
      if (lab.tour.step) rewind(lab);
    }
    counter.textContent = `${current + 1} / ${slides.length}`;
    history.replaceState(null, "", `#${current + 1}`);
    dispatchEvent(new Event("turn"));
  }

  function turn(by) {
    admitLabs();
    if (!isFinite(by)) show(by);
    else if ((by > 0 && isLoading()) || stepTour(by)) return; // the tour to come must not be skipped
    else if (revealed + by >= 0 && revealed + by <= lastStep(slides[current])) {
      show(current, revealed + by);
    } else turnPage(by);
  }

  function turnPage(by) {
    if (slides[current + by]) show(current + by, by < 0 ? Infinity : 0);
  }

  // The window reads this page by itself, so it outlives a reload of either.
  function openNotes() {
    notes.blur(); // or Space would open the notes again
    const popup = open(notes.dataset.address, "svmviz-notes", "popup,width=760,height=640");
    if (!popup) alert("The browser blocked the window of notes. Allow pop-ups for this page.");
  }

  // No link may replace the talk. Only the talk is served, so one to another file leads nowhere.
  function onClick(event) {
    const link = event.target.closest("a[href]:not([download], [href^='#'])");
    if (link?.origin === location.origin) event.preventDefault();
    else link?.setAttribute("target", "_blank");
  }

  const CONTROL = "input, select, textarea, button, summary, [role=slider], .svmviz [tabindex]";
  const STEP = { ArrowRight: 1, ArrowDown: 1, " ": 1, ArrowLeft: -1, ArrowUp: -1 };

  function onKey(event) {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const { key, target } = event;
    let step = { PageDown: 1, PageUp: -1 }[key]; // what a presenter's remote sends
    const onControl = target.closest?.(CONTROL) && !target.closest("mjx-container");
    if (!onControl || (target.closest("nav") && key !== " ")) {
      step ??= { ...STEP, Home: -Infinity, End: Infinity }[key];
    }
    if (step === undefined) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!event.shiftKey || !isFinite(step)) turn(step);
    else if (key === " ") turn(-1);
    else turnPage(step);
  }

  // The address ends in a page number, or in the name of a heading.
  function showHash() {
    const name = location.hash.slice(1);
    const heading = [...deck.querySelectorAll("[id]")].find(({ id }) =>
      [id, encodeURI(id)].includes(name),
    );
    const cell = heading?.closest(".cell");
    if (/^\d+$/.test(name)) show(name - 1);
    else if (cell) show(cell.closest(".slide").dataset.page - 1, Number(cell.dataset.step));
    else show(current, revealed);
  }

  gather();
  setInterval(admitLabs, 50);
  addEventListener("cells", () => {
    gather();
    show(current, revealed);
  });
  notes.hidden = !document.querySelector(".note");
  notes.onclick = openNotes;
  addEventListener("keydown", onKey, { capture: true }); // before a slider can act on the key
  addEventListener("hashchange", showHash);
  back.onclick = () => turn(-1);
  forward.onclick = () => turn(1);
  deck.addEventListener("click", onClick);
  showHash();
})();
