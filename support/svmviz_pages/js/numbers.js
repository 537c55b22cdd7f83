// Reading a typed number, and the rules of kit/rounding.py. A browser test holds the two together.

const NUMBER_TOKEN = /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|sqrt|\S/g;
const NUMBER_SPELLINGS = [
  [/[\u200b-\u200f\u061c\u202a-\u202e\u2066-\u2069]|(?:np|numpy|math)\.(?=sqrt|pi)/g, ""],
  [/[−–—‐‑‒ー]/g, "-"],
  [/[٫。]/g, "."],
  [/[،、]/g, ","],
  [/[÷∕⁄]/g, "/"],
  [/\*\*/g, "^"],
  [/[×⋅∗]/g, "*"],
  [/√/g, "sqrt"],
  [/pi/g, "π"],
];

class UnclearNumber extends Error {}

// A number, or arithmetic such as 1/2, 2^0.5 or 2√2. What is not clearly one number gives NaN.
export function readNumber(typed) {
  return numberReading(typed).value;
}

// The value, or else NaN and a complaint for the reader.
export function numberReading(typed) {
  try {
    const value = arithmeticValue(withPoints(plainArithmetic(typed)).match(NUMBER_TOKEN) ?? []);
    if (Number.isFinite(value)) return { value };
  } catch (error) {
    if (error instanceof UnclearNumber)
      return { value: NaN, complaint: `“${typed}” can be read in two ways. ${error.message}` };
    if (!(error instanceof SyntaxError)) throw error;
  }
  const complaint = `“${typed}” is not one number. Type one such as 0.5, 1/2 or sqrt(2).`;
  return { value: NaN, complaint };
}

// The signs and digits of any keyboard, as ASCII. NFKC alone would make 22 of 2², and 11/2 of 1½.
export function plainArithmetic(typed) {
  const unfolded = (signs) => signs.normalize("NFKC");
  const text = typed
    .replace(/[！-～]/g, unfolded)
    .replace(/\p{Nd}/gu, digitValue)
    .replace(/[⁺⁻]?[⁰¹²³⁴-⁹]+/g, (power) => `^(${unfolded(power)})`)
    .replace(/([\d.,]*) ?([¼-¾⅐-⅞])/g, (all, whole, part) =>
      /^\d*$/.test(whole) ? `(${whole}+${unfolded(part)})` : all,
    )
    .toLowerCase();
  return NUMBER_SPELLINGS.reduce((plain, [signs, sign]) => plain.replace(signs, sign), text).trim();
}

// Unicode keeps each script's digits together, from 0 to 9.
export function digitValue(digit) {
  let below = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(digit.codePointAt(0) - below - 1))) below++;
  return below % 10;
}

// A comma between digits is a decimal point, except in a pair such as (3,2) or 1/2,1/2.
function withPoints(text) {
  if (/^\(-?\d+,\d+\)$|\/\d+,\d+\//.test(text)) throw new SyntaxError();
  if (/(?:^|[^\d.,])[1-9]\d{0,2},\d{3}(?!\d)/.test(text))
    throw new UnclearNumber("If the comma is a decimal point, type a point. If not, leave it out.");
  if (/\d[.,]\d*\(\d+\)/.test(text))
    throw new UnclearNumber("Write repeating digits as a fraction, such as 5/3. Use * to multiply.");
  if (/(?:^|[^\d.,])\d+·\d+(?![\d.,^])/.test(text))
    throw new UnclearNumber("Use . for a decimal point, and * to multiply.");
  return text.replace(/(\d),(?=\d)/g, "$1.").replaceAll("·", "*");
}

function arithmeticValue(tokens) {
  const take = (...wanted) => wanted.includes(tokens[0]) && tokens.shift();
  const factorFollows = () => ["(", "sqrt", "π"].includes(tokens[0]); // as in 2√2 or 3(1 + 2)
  const needsBrackets = (examples) => new UnclearNumber(`Add brackets, as in ${examples}.`);
  const atom = () => {
    if (take("π")) return Math.PI;
    if (take("sqrt")) return root();
    if (take("(")) {
      const inside = sum();
      if (take(")")) return inside;
    } else if (/\d/.test(tokens[0])) return Number(tokens.shift());
    throw new SyntaxError();
  };
  // Nobody means the root of 1, or the first power: √1/2 and 2^1/2 have lost their brackets.
  const root = () => {
    const [first] = tokens;
    const inside = atom();
    if (first === "1" && tokens[0] === "/") throw needsBrackets("√(1/2)");
    if (first !== "(" && ["(", "π"].includes(tokens[0])) throw needsBrackets("√(2*3) or (√2)*3");
    return Math.sqrt(inside);
  };
  const exponent = () => {
    const isBare = tokens[0] !== "(";
    const value = signed();
    const runsOn = factorFollows() || (Math.abs(value) === 1 && tokens[0] === "/");
    if (isBare && runsOn) throw needsBrackets("2^(1/2) or (2^3)√2");
    return value;
  };
  const signed = () => {
    const sign = take("+", "-");
    if (sign) return sign === "-" ? -signed() : signed();
    const base = atom();
    return take("^") ? base ** exponent() : base;
  };
  const term = () => {
    let value = signed();
    while (true) {
      if (take("*") || factorFollows()) value *= signed();
      else if (take("/")) {
        value /= signed();
        if (factorFollows()) throw needsBrackets("1/(2√2) or (1/2)√2");
      } else return value;
    }
  };
  const sum = () => {
    let value = term();
    for (let op; (op = take("+", "-")); ) value += op === "+" ? term() : -term();
    return value;
  };
  const value = sum();
  if (tokens.length) throw new SyntaxError();
  return value;
}

function decimalsOf(given) {
  for (let decimals = 0; decimals < 12; decimals++) {
    const shifted = Math.min(Math.abs(given), 1e15) * 10 ** decimals;
    if (Math.abs(Math.round(shifted) - shifted) <= 1e-14 * shifted) return decimals;
  }
  return 12;
}

export function equal(given, right) {
  return Math.abs(given - right) <= 1e-6 * (Math.abs(right) + (Math.abs(right) < 1e-12));
}

export function rounds(given, right) {
  const enough = Math.max(2, 1 - Math.floor(Math.log10(Math.max(Math.abs(right), 1e-9))));
  const halfADigit = 0.5 * 10 ** -Math.max(decimalsOf(given), enough);
  return equal(given, right) || Math.abs(given - right) <= halfADigit + 1e-12;
}

export function nearly(given, right) {
  const [decimals, gap] = [decimalsOf(given), Math.abs(given - right)];
  const lastDigit = decimals >= 2 ? 1.001 * 10 ** -decimals : 0.099 * decimals;
  const cut = gap <= Math.min(lastDigit, 0.11 * Math.abs(right));
  return rounds(given, right) || cut || gap <= 0.01 * Math.abs(right);
}
