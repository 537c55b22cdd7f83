// The words around the picture: readouts, the sentence, the table, and the point under the pointer.
import { change, make, reveal, write } from "./dom.js";

export class Notes {
  // `hover(name, row)` is called when the pointer is on a row of the table.
  constructor({ root, el, stage, movable, hover }) {
    const group = (label) => ({ tabindex: 0, role: "group", "aria-label": label });
    this.memory = make("div", null, { class: "svmviz-memory", "aria-live": "polite" });
    stage.before(this.memory);
    this.scroller = make("div", stage, { class: "svmviz-table", ...group("Table") });
    this.table = make("table", this.scroller);
    this.notice = make("div", stage, { class: "svmviz-notice", role: "alert" });
    this.tip = make("div", movable ? el : null, { class: "svmviz-tip" });
    this.hint = make("div", stage, { class: "svmviz-hint", "aria-live": "polite" });
    for (const type of ["pointerdown", "keydown", "focusout"])
      root.addEventListener(type, () => this.showHint(""), { capture: true });
    this.showHint("");
    const box = make("div", el, { class: "svmviz-notes", ...group("Readouts") });
    const text = make("div", box);
    this.readouts = make("div", text, { class: "svmviz-readouts" });
    this.sentence = make("div", text, { class: "svmviz-sentence", role: "status" });
    this.table.addEventListener("pointerover", ({ target }) => {
      hover(this.linked, target.closest("tr")?.rowIndex - 1);
    });
    this.table.addEventListener("pointerleave", () => hover(null));

    // The box grows to hold its text. It shrinks only with a new width, so that nothing jumps.
    let width = 0;
    let more = 0;
    const fit = () => {
      const usual = box.clientHeight - more;
      more = Math.max(box.clientWidth === width ? more : 0, text.offsetHeight - usual);
      width = box.clientWidth;
      root.style.setProperty("--more", `${more}px`);
    };
    new ResizeObserver(() => requestAnimationFrame(fit)).observe(text);
  }

  show({ frame, latest, notice }, tour) {
    this.frame = frame;
    // The table belongs to the first set of points, when it numbers its rows as they do.
    this.linked = frame.table[0]?.[0] === "row" ? frame.handles[0]?.name : null;
    fillReadouts(this.readouts, frame.readouts);
    // On the way to a step of the tour, the view's own sentences would only flicker past.
    write(this.sentence, latest.refusal || frame.said || (tour.underWay ? "" : frame.sentence));
    this.sentence.classList.toggle("svmviz-said", !!frame.said);
    this.sentence.classList.toggle("svmviz-failed", frame.failed || !!latest.refusal);
    // The words keep their room after they have gone, or the picture would jump during a drag.
    if (latest.memory) write(this.memory, latest.memory);
    this.memory.classList.toggle("svmviz-shown", !!latest.memory);
    write(this.notice, notice);
    reveal(this.notice, notice);
    reveal(this.scroller, latest.on.table);
    fillTable(this.table, latest.on.table ? frame.table : []);
  }

  // Why a key did nothing. It shows until the next key or click.
  showHint(text) {
    write(this.hint, text);
    this.hint.classList.toggle("svmviz-shown", !!text);
  }

  // Describe a handle's point, and highlight its row.
  showPoint(node) {
    const cells = node && this.linked === node.set.name ? this.frame.table[node.row + 1] : null;
    const row = cells ? this.table.rows[node.row + 1] : undefined;
    if (row !== this.highlighted) {
      this.highlighted?.classList.remove("svmviz-linked");
      row?.classList.add("svmviz-linked");
      if (row && !this.scroller.matches(":hover"))
        this.scroller.scrollTop = row.offsetTop - this.scroller.clientHeight / 2;
      this.highlighted = row;
    }
    const facts = cells && !row ? cells.map((text, c) => `${this.frame.table[0][c]} ${text}`) : [];
    // A lone handle is often constrained to a line, where its coordinates mean nothing.
    const name = node?.peers.length > 1 ? node.label : node?.set.noun;
    write(this.tip, [name, ...facts.slice(1)].join("  ·  "));
  }
}

function fillReadouts(row, readouts) {
  while (row.children.length > readouts.length) row.lastChild.remove();
  readouts.forEach(([name, value], i) => {
    const span = row.children[i] ?? make("span", row);
    change(span, "data-readout", name);
    write(span, `${name} = `);
    write(span.lastElementChild ?? make("b", span), value);
  });
}

function fillTable(table, rows) {
  while (table.rows.length > rows.length) table.deleteRow(-1);
  rows.forEach((cells, r) => {
    const row = table.rows[r] ?? table.insertRow();
    while (row.cells.length > cells.length) row.deleteCell(-1);
    cells.forEach((text, c) => write(row.cells[c] ?? make(r ? "td" : "th", row), text));
  });
}
