// The lecturer's notes, in a window of their own, which stays off the projector.
// It reads the window of slides several times a second, so either can be reloaded at any time.
(() => {
  const main = document.querySelector("main");
  let copied; // what the notes were copied from

  function write(id, text) {
    const node = document.getElementById(id);
    if (node.textContent !== text) node.textContent = text;
  }

  // The page of slides, unless its window is closed or has gone to another site.
  function talk() {
    try {
      return opener.document.querySelector(".slide.current") && opener.document;
    } catch {
      return null;
    }
  }

  function sectionOf(slide) {
    const { page } = slide.dataset;
    const section = document.createElement("section");
    const title = section.appendChild(document.createElement("h2"));
    const words = slide.querySelector("h1, h2, h3")?.cloneNode(true).childNodes ?? [];
    title.append(`${page}. `, ...words);
    title.onclick = () => { opener.location.hash = page; };
    section.dataset.page = page;
    for (const note of slide.ownerDocument.querySelectorAll(`.note[data-page="${page}"]`))
      section.append(note.firstElementChild.cloneNode(true));
    // MathJax's own output needs its fonts. The MathML that it keeps beside it does not.
    for (const formula of section.querySelectorAll("mjx-container"))
      formula.replaceWith(formula.querySelector("math") ?? "");
    return section;
  }

  // Again after a reload, and once the formulas have been set.
  function copyNotes(slides) {
    const pages = [...slides.querySelectorAll(".slide")];
    const source = `${[opener.performance.timeOrigin, pages.length, slides.querySelectorAll("math").length]}`;
    if (source === copied) return;
    copied = source;
    document.title = `Notes: ${slides.title}`;
    main.replaceChildren(...pages.map(sectionOf));
  }

  function stepOf({ tour, link }) {
    if (!tour.step) return `A tour of ${tour.steps} steps comes next.`;
    return `Step ${tour.step} of ${tour.steps}. ${link.frame.said}`;
  }

  function follow() {
    sessionStorage.started ??= Date.now();
    write("clock", `${Math.floor((Date.now() - sessionStorage.started) / 60000)} min`);
    const slides = talk();
    if (!slides) return write("step", "Waiting for the slides. If you closed them, open them and press Notes.");
    copyNotes(slides);
    const slide = slides.querySelector(".slide.current");
    const labs = [...slide.querySelectorAll(".svmviz")].filter((lab) => lab.tour?.steps);
    write("step", labs.map(stepOf).join(" "));
    const section = main.querySelector(`[data-page="${slide.dataset.page}"]`);
    if (section.matches(".current")) return;
    main.querySelector(".current")?.classList.remove("current");
    section.classList.add("current");
    section.scrollIntoView();
  }

  document.querySelector("button").onclick = ({ target }) => {
    target.blur();
    sessionStorage.started = Date.now();
  };
  // The remote types into whichever window has the focus.
  document.onkeydown = (event) => {
    const passed = new KeyboardEvent("keydown", event);
    if (talk()?.body.dispatchEvent(passed) === false) event.preventDefault();
  };
  setInterval(follow, 200);
  follow();
})();
