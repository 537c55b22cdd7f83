// Checks an exercise against what its judge said beforehand: see recording/verdicts.py.
import { make } from "../../../svmviz_labs/js/dom.js";
import { equal, nearly, readNumber, rounds } from "./numbers.js";

export function watchAnswers() {
  for (const form of document.querySelectorAll(".book-exercise .book-answer")) {
    const status = form.querySelector("[role=status]");
    form.addEventListener("input", () => status.replaceChildren());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      showVerdict(status, judgeAnswer(form, JSON.parse(form.dataset.verdicts)), form.dataset.folder);
    });
  }
}

// `folder` holds the picture, if the verdict has one.
export function showVerdict(status, [kind, heading, { message, picture }], folder) {
  status.replaceChildren();
  const box = make("div", status, { class: `book-verdict book-${kind}` });
  make("b", box, {}, heading);
  box.append(` ${message}`);
  const alt = "Your answer, drawn on the data";
  if (picture) make("img", box, { src: folder + picture, alt });
}

// A question may ask for "a pair, such as (1.5, -2)". Typed into the first box, it fills them all.
function spread([first, ...others]) {
  if (!others.length) return;
  const items = first.value.trim().replace(/^[([](.*)[)\]]$/, "$1").split(",");
  if (items.length !== others.length + 1 || others.some((box) => box.value)) return;
  if (/^[+−-]?\d+,\d+$/.test(first.value.trim())) return;
  [first, ...others].forEach((box, k) => { box.value = items[k].trim(); });
}

// Gives [kind, heading, { message, picture }]. The boxes of part k are marked data-part="k".
export function judgeAnswer(form, { parts, praise, messages }) {
  const boxes = parts.map((_, k) => [...form.querySelectorAll(`[data-part="${k}"]`)]);
  spread([...form.querySelectorAll("input")]);
  const typed = boxes.map((fields) => fields.map((field) => field.value.trim()));
  const unfinished = (message) => ["unfinished", "Not finished.", { message }];
  if (typed.flat().includes("")) return unfinished("Give an answer in every box.");
  for (const text of typed.filter((_, k) => !parts[k].options).flat()) {
    if (/^[+−-]?[1-9]\d{0,2},\d{3}$/.test(text))
      return unfinished(`“${text}” can be read in two ways. Write it with no comma.`);
    if (Number.isNaN(readNumber(text)))
      return unfinished(`“${text}” is not one number. Type one such as 0.5, 1/2 or sqrt(2).`);
  }
  for (const [k, part] of parts.entries()) {
    const wrong = part.options
      ? part.options.find(([option]) => option === typed[k][0])[1]
      : fault(typed[k].map(readNumber), part, messages);
    if (wrong) return ["wrong", "Not yet.", wrong];
  }
  return ["right", "Right.", { message: praise }];
}

// As `fault` in kit/judges.py.
function fault(given, { right, slips, otherwise, any_order }, messages) {
  if (any_order) given.sort((a, b) => a - b);
  const all = (test, values) => given.every((value, k) => test(value, values[k]));
  if (all(equal, right)) return null;
  const fitting = slips.filter(([values]) => all(rounds, values)).map(([, said]) => said);
  if (all(rounds, right)) return fitting.length ? { message: messages.too_few_digits } : null;
  const said = [...new Set(fitting.map(({ message }) => message))];
  if (said.length > 1)
    return { message: `More than one slip gives this answer. One: ${said.join(" Another: ")}` };
  return fitting[0] ?? { message: all(nearly, right) ? messages.nearly : otherwise };
}
