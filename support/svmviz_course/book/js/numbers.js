// Reading a typed number, and the rules of kit/rounding.py. A browser test holds the two together.

const TOKEN = /\d+\.?\d*(?:e[+-]?\d+)?|\.\d+|\*\*|sqrt|\S/g;
const SPELLINGS = { "−": "-", "×": "*", "·": "*", "^": "**", "√": "sqrt", "np.": "" };

// A number, or arithmetic such as 1/2, 2**0.5 or sqrt(2). Anything else gives NaN.
export function readNumber(typed) {
  const pointed = typed.replace(/^([+−-]?\d+),(\d+)$/, "$1.$2"); // any other comma makes a list
  const text = pointed.toLowerCase().replace(/[−×·^√]|np\./g, (sign) => SPELLINGS[sign]);
  const tokens = text.match(TOKEN) ?? [];
  const take = (...wanted) => wanted.includes(tokens[0]) && tokens.shift();
  const atom = () => {
    if (take("sqrt")) return Math.sqrt(atom());
    if (!take("(")) return Number(tokens.shift());
    const inside = sum();
    return take(")") ? inside : NaN;
  };
  const signed = () => {
    const sign = take("+", "-");
    if (sign) return sign === "-" ? -signed() : signed();
    const base = atom();
    return take("**") ? base ** signed() : base;
  };
  const term = () => {
    let value = signed();
    for (let op; (op = take("*", "/")); ) value = op === "*" ? value * signed() : value / signed();
    return value;
  };
  const sum = () => {
    let value = term();
    for (let op; (op = take("+", "-")); ) value += op === "+" ? term() : -term();
    return value;
  };
  const value = sum();
  return tokens.length || !Number.isFinite(value) ? NaN : value;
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
