// A formula as a line of plain text, such as ½‖w‖² + C ∑ᵢ ξᵢ.

const LOWERED = ["0123456789+−ijkmnprst", "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙₚᵣₛₜ"];
const RAISED = ["0123456789+−in⊤∗′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁱⁿᵀ*′"];

export function formulaText(math) {
  return textOfMath(math).replace(/[\u2061-\u2064]/g, "").replace(/\s+/g, " ").trim();
}

function textOfMath(node) {
  const parts = [...node.children].map(textOfMath);
  const [first, second, third] = parts;
  const after = /^\s*(∑|∏|min|max)/.test(first) ? " " : "";
  switch (node.localName) {
    case "semantics":
      return first;
    case "mspace":
      return " ";
    case "mo":
      return parts.length ? parts.join("") : spacedSign(node);
    case "msub":
    case "munder":
      return node.querySelector("[stretchy=true]") ? first : first + scriptText(second, LOWERED, "_") + after;
    case "msup":
      return first + scriptText(second, RAISED, "^");
    case "msubsup":
    case "munderover":
      return first + scriptText(second, LOWERED, "_") + scriptText(third, RAISED, "^") + after;
    case "mover":
      return first + ({ "~": "\u0303", "^": "\u0302", ˉ: "\u0304" }[second] ?? "");
    case "mfrac":
      if (node.getAttribute("linethickness") === "0px") return `${first} choose ${second}`;
      return `${first}/${second}` === "1/2" ? "½" : `${bracketedText(first)}/${bracketedText(second)} `;
    case "msqrt":
      return `√${bracketedText(parts.join(""))}`;
    case "mtr":
      return parts.join(" ");
    case "mtable":
      return parts.join("; ");
    default:
      return parts.length ? parts.join("") : node.textContent;
  }
}

function spacedSign(sign) {
  const text = sign.textContent;
  if (text === ",") return ", ";
  return /^[=<>≤≥≠≈←→⇒⟺+−±×]$/.test(text) && !sign.hasAttribute("lspace") ? ` ${text} ` : text;
}

function scriptText(text, [plain, small], mark) {
  const signs = [...text.replace(/\s/g, "")];
  if (signs.every((sign) => plain.includes(sign))) return signs.map((sign) => small[plain.indexOf(sign)]).join("");
  return mark + (signs.length > 1 ? `(${signs.join("")})` : signs[0]);
}

function bracketedText(text) {
  return /^(\d+|\P{N}[²ᵢⱼ₁₂]*|‖[^‖]+‖²?|√\d+)$/u.test(text.trim()) ? text.trim() : `(${text.trim()})`;
}
