// The file to hand in. homework/hand_in.py reads it.
import { make } from "../../../svmviz_labs/js/dom.js";
import { readNumber } from "../numbers.js";
import { HOMEWORK_CODE, plainId } from "./variants.js";

const LARGEST_FILE = 5e6; // bytes

// Gives the file's name and its text.
export function saveHandIn(id, parts) {
  const answers = {};
  for (const { label, boxes } of parts) {
    const { values, reason } = boxes.work;
    answers[label] = { typed: values, numbers: values.map(readNumber), reason }; // JSON makes NaN null
  }
  const handIn = { svmviz: "homework", version: 1, homework: HOMEWORK_CODE, id, saved: new Date(), answers };
  // In ASCII, it survives any editor and any mail program.
  const escaped = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const text = JSON.stringify(handIn).replace(/[^ -~]/g, escaped);
  const download = `svm-homework-${id.replace(/[^\p{L}\p{N}._@-]/gu, "_")}.txt`;
  make("a", null, { download, href: URL.createObjectURL(new Blob([text], { type: "text/plain" })) }).click();
  return { name: download, text };
}

// Each part's work by its label, or else a complaint.
export async function readHandIn(file, id) {
  const notOurs = { complaint: "These are not answers that this page saved. Look for a file whose name begins with svm-homework." };
  if (file.size > LARGEST_FILE) return notOurs;
  try {
    const handIn = JSON.parse(await file.text());
    if (handIn.svmviz !== "homework") return notOurs;
    if (handIn.homework !== HOMEWORK_CODE) return { complaint: "These answers are for another homework." };
    if (plainId(handIn.id) !== plainId(id)) return { complaint: `These answers have another ID: ${handIn.id}.` };
    const answers = Object.entries(handIn.answers);
    return { work: new Map(answers.map(([label, { typed, reason }]) => [label, { values: typed, reason }])) };
  } catch {
    return notOurs;
  }
}
