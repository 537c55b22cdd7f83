// Puts each cell's output on its slide as the kernel sends it, and knows what is still to come.
(() => {
  const PATIENCE = 90_000; // ms after the last cell; a lab that has not come by then never will
  const deck = document.getElementById("rendered_cells");
  let givenUp = false;
  addEventListener("load", () => setTimeout(() => { givenUp = true; }, PATIENCE));

  // Voilà's own scripts come after the last cell, and their first work is to set the formulas.
  document.body.classList.add("loading");
  const started = setInterval(() => {
    if (!givenUp && !deck.closest("#main")) return;
    document.body.classList.remove("loading");
    clearInterval(started);
  }, 100);

  window.loading = {
    fill({ dataset, content }) {
      deck.querySelector(`[data-cell="${dataset.cell}"] > .awaited`).replaceWith(content);
    },

    // No later cell will run, so the talk ends with the error.
    fail({ dataset, content }) {
      for (const cell of document.querySelectorAll(":is(.cell, .note)[data-cell]")) {
        if (Number(cell.dataset.cell) >= Number(dataset.cell)) cell.remove();
      }
      for (const slide of deck.querySelectorAll(".slide:not(:has(.cell))")) slide.remove();
      deck.append(content);
      dispatchEvent(new Event("cells"));
    },

    // Whether a lab, or an output that may be one, has yet to appear in this cell.
    awaits(cell) {
      const outputs = [...cell.querySelectorAll(".awaited:empty, .lab")];
      return !givenUp && outputs.some((output) => !output.querySelector(".svmviz")?.tour);
    },
  };
})();
