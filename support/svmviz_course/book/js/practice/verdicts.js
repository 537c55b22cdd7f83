// Judges the boxes of a part, by what practice/marking.py found out beforehand.
import { judgeAnswer } from "../answers.js";
import { readNumber, rounds } from "../../../../svmviz_pages/js/numbers.js";

// A verdict, as `showVerdict` takes it.
export function judgePart(boxes, { verdicts, advice }) {
  const { complaint } = boxes;
  if (complaint) return ["unfinished", "Not finished.", { message: complaint }];
  const [part] = verdicts.parts;
  const good = boxes.fields.map((field, k) => rounds(readNumber(field.value.trim()), part.right[k]));
  const otherwise = advice.texts[advice.choice[parseInt(good.map(Number).join(""), 2)]];
  return judgeAnswer(boxes.form, { ...verdicts, parts: [{ ...part, otherwise }] });
}

// The marks that the boxes earn, and how many more the reader may give for what they wrote.
// Where a part's only mark is for an answer with its reason, a wrong answer loses it.
export function marksOfPart({ marks, written }, isRight) {
  const forAnswer = marks - written.length;
  return { earned: isRight ? forAnswer : 0, open: isRight || forAnswer ? written.length : 0 };
}
