// Prepares the formulas of the Markdown cells, before MathJax sets them.
(() => {
  const MATHS = /(\$\$.+?\$\$|\(?\$[^$]+\$[.,;:?!)]*)/s;

  // A browser would break the line between a formula and its full stop.
  const whole = (maths) =>
    Object.assign(document.createElement("span"), {
      className: "unbroken",
      textContent: maths,
    });

  for (const parent of document.querySelectorAll(".jp-MarkdownOutput :not(code, pre, pre *)")) {
    for (const node of [...parent.childNodes].filter((child) => child instanceof Text)) {
      node.replaceWith(...node.data.split(MATHS).map((part, i) => (i % 2 ? whole(part) : part)));
    }
  }
})();
