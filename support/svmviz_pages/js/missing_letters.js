// Finds the letters that no font on this computer has. A browser draws a box for each of them.

const NO_LETTERS = ["\u0378", "\u{50000}"]; // Unicode assigns neither. Firefox has a box for each length

// A letter counts as missing if it has exactly the size of such a box.
export function missingLetters(text, fontFamily) {
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = `200px ${fontFamily}`;
  const size = (letter) => {
    const { width, actualBoundingBoxAscent, actualBoundingBoxDescent, actualBoundingBoxRight } = pen.measureText(letter);
    return [width, actualBoundingBoxAscent, actualBoundingBoxDescent, actualBoundingBoxRight].join();
  };
  const boxes = NO_LETTERS.map(size);
  return [...new Set(text.match(/[\p{L}\p{N}\p{Co}\p{Cn}]/gu))].filter((letter) => boxes.includes(size(letter)));
}
