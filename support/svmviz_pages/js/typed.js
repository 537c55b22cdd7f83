// What to tell a reader about the numbers in their boxes, without knowing the right ones.
import { numberReading, plainArithmetic, readNumber } from "./numbers.js";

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

// Why a form's boxes cannot be read, or "". Those in `numeric` must each hold a number.
export function complaintAbout(form, boxes, numeric = boxes) {
  for (const group of [form, ...form.querySelectorAll(".book-row")])
    spreadOver([...group.querySelectorAll("input")]);
  const texts = numeric.map((box) => box.value.trim()).filter(Boolean);
  const unread = texts.map((text) => numberReading(text).complaint).find(Boolean);
  return unread ?? (boxes.every((box) => box.value.trim()) ? "" : "Give an answer in every box.");
}

// A wrong answer may be a right one with a bracket missing, as √5/2 is for √(5/2).
export function readings(texts) {
  const isSimple = (text) => /^[+-]?[\d.,]+(?:\/\d+)?$/.test(plainArithmetic(text));
  return texts
    .filter((text) => !isSimple(text.replace(/[¼-¾⅐-⅞]$/, "0")))
    .map((text) => ` “${text}” was read as ${Number(readNumber(text).toPrecision(4))}.`)
    .join("");
}
