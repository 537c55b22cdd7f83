// Checks an exercise against what its judge said beforehand: see recording/verdicts.py.
import { make } from "../../../svmviz_labs/js/dom.js";
import { equal, nearly, numberReading, plainArithmetic, readNumber, rounds } from "./numbers.js";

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
function spreadOver([first, ...others]) {
  if (!others.length || others.some((box) => box.value)) return;
  if (/^[+-]?\d+,\d+$/.test(plainArithmetic(first.value))) return; // such as 1,250
  if (!Number.isNaN(readNumber(first.value))) return; // such as 0,8√5
  const list = first.value.trim().replace(/^[([（](.*)[)\]）]$/, "$1");
  const items = [/[;；]/, /[,，،]\s/, /[,，،]/]
    .map((separator) => list.split(separator))
    .find((pieces) => pieces.length > 1);
  if (items?.length !== others.length + 1) return;
  [first, ...others].forEach((box, k) => { box.value = items[k].trim(); });
}

// A wrong answer may be a right one with a bracket missing, as √5/2 is for √(5/2).
function withReadings(verdict, texts) {
  const isSimple = (text) => /^[+-]?[\d.,]+(?:\/\d+)?$/.test(plainArithmetic(text));
  const readings = texts
    .filter((text) => !isSimple(text.replace(/[¼-¾⅐-⅞]$/, "0")))
    .map((text) => ` “${text}” was read as ${Number(readNumber(text).toPrecision(4))}.`);
  return { ...verdict, message: verdict.message + readings.join("") };
}

// Gives [kind, heading, { message, picture }]. The boxes of part k are marked data-part="k".
export function judgeAnswer(form, { parts, praise, messages }) {
  const boxes = parts.map((_, k) => [...form.querySelectorAll(`[data-part="${k}"]`)]);
  for (const group of [form, ...form.querySelectorAll(".book-row")])
    spreadOver([...group.querySelectorAll("input")]);
  const typed = boxes.map((fields) => fields.map((field) => field.value.trim()));
  const unfinished = (message) => ["unfinished", "Not finished.", { message }];
  if (typed.flat().includes("")) return unfinished("Give an answer in every box.");
  for (const text of typed.filter((_, k) => !parts[k].options).flat()) {
    const { complaint } = numberReading(text);
    if (complaint) return unfinished(complaint);
  }
  for (const [k, part] of parts.entries()) {
    const wrong = part.options
      ? part.options.find(([option]) => option === typed[k][0])[1]
      : fault(typed[k].map(readNumber), part, messages);
    if (wrong) return ["wrong", "Not yet.", withReadings(wrong, part.options ? [] : typed[k])];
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
    return { message: `More than one mistake gives this answer. One: ${said.join(" Another: ")}` };
  return fitting[0] ?? { message: all(nearly, right) ? messages.nearly : otherwise };
}
