// Cuts a formula's MathML into short formulas, between which a browser can break a line.
import { make } from "../../svmviz_labs/js/dom.js";

const SHORT_PIECE = 9; // signs; a piece that is no longer stays whole
const SHORT_BRACKETS = 18; // signs; a piece that is no longer is not cut inside its brackets
const SHORT_END = 4; // signs; a cut that leaves so few, such as "L" or "≥ 0", leaves a stub
// What it costs to break a line at each kind of joint, and within each pair of brackets.
const JOINT = { qquad: 0, quad: 1, implies: 2, comma: 3, relation: 4, sum: 5, product: 6, stub: 7, brackets: 8 };
const JOINT_SIGNS = { implies: /^[⇒⇔⟹⟺]$/, relation: /^[=<>≤≥≠≈←→∈]/, sum: /^[+−±]$/, product: /^[⋅×]$/ };

// Returns the pieces in nested groups. The outer groups are cut at the cheaper joints.
export function formulaPieces(math) {
  const large = math.getAttribute("display") === "block";
  return piecesOf(atomsOf(math.cloneNode(true).querySelector("semantics").firstChild, large));
}

// A row of MathML nodes, without the wrappers that only group them. `large` is TeX's display style.
function atomsOf(node, large) {
  const isRow = node.matches("mrow, mtd, mpadded:not([width]), mstyle[scriptlevel='0']");
  if (!isRow || node.querySelector(":scope > [fence=true]")) return [{ node, large }];
  if (node.hasAttribute("displaystyle")) large = node.getAttribute("displaystyle") === "true";
  return [...node.children].flatMap((child) => atomsOf(child, large));
}

function piecesOf(atoms) {
  const nodes = atoms.map(({ node }) => node);
  if (signCount(nodes) <= SHORT_PIECE) return pieceOf(atoms);
  const [{ node, large }] = atoms;
  if (atoms.length === 1 && node.matches("menclose[notation=box]"))
    return groupOf([piecesOf([...node.children].flatMap((child) => atomsOf(child, large)))], "book-boxed");
  if (atoms.length === 1 && isListOfLines(node))
    return groupOf([...node.children].map(piecesOfLine), "book-rows");
  const costs = jointCosts(nodes);
  const least = Math.min(...costs);
  if (least === Infinity || (least >= JOINT.brackets && signCount(nodes) <= SHORT_BRACKETS)) return pieceOf(atoms);
  const runs = [[]];
  atoms.forEach((atom, k) => {
    if (costs[k] === least) runs.push([]);
    runs.at(-1).push(atom);
  });
  // The group makes the wide spaces, so that none is left at a line's end.
  const spaced = least <= JOINT.quad;
  return groupOf(runs.map((run) => piecesOf(spaced ? withoutEndSpaces(run) : run)), spaced ? "book-spaced" : "");
}

// The cost of a break before each node.
function jointCosts(nodes) {
  let depth = 0;
  return nodes.map((node, k) => {
    const before = nodes.slice(0, k).findLast((each) => !isMathSpace(each));
    const joint = before && !isMathSpace(node) && jointBetween(before, node, nodes.slice(nodes.indexOf(before) + 1, k));
    const isStub = JOINT[joint] >= JOINT.relation && [nodes.slice(0, k), nodes.slice(k)].some((end) => signCount(end) <= SHORT_END);
    const cost = joint ? JOINT[isStub ? "stub" : joint] + depth * JOINT.brackets : Infinity;
    const sign = (node.matches("msub, msup") ? node.firstChild : node).textContent;
    if (/^[([{⟨]$/.test(sign)) depth++;
    if (/^[)\]}⟩]$/.test(sign)) depth--;
    return cost;
  });
}

function jointBetween(before, node, spaces) {
  const ems = spaces.reduce((sum, space) => sum + parseFloat(space.getAttribute("width") ?? 0.3), 0);
  if (kindOfSign(before)) return null; // what follows a sign stays with it
  if (before.matches("mtext") && !node.matches("mtext") && ems >= 1) return "comma"; // as after "subject to"
  if (ems >= 1) return ems >= 2 ? "qquad" : "quad";
  if (before.matches("mo") && /^[,;]$/.test(before.textContent)) return "comma";
  if (/^[([{⟨]$/.test(before.textContent)) return null;
  if (kindOfSign(node)) return kindOfSign(node);
  const isWords = (each) => each.matches("mtext") && /^\s|\s$/.test(each.textContent);
  if (isWords(node)) return "comma";
  return /^[)\]]$/.test(before.textContent) && /^[([]$/.test(node.textContent) ? "product" : null;
}

function signCount(nodes) {
  return nodes.map((node) => node.textContent.trim()).join("").length;
}

function kindOfSign(node) {
  const sign = node.matches("mo:not([lspace='0']), mover") && node.textContent[0];
  return sign && Object.keys(JOINT_SIGNS).find((kind) => JOINT_SIGNS[kind].test(sign));
}

export function isMathSpace(node) {
  return node.matches("mspace, mtext") && !node.textContent.trim();
}

function withoutEndSpaces(atoms) {
  return atoms.slice(0, atoms.findLastIndex(({ node }) => !isMathSpace(node)) + 1);
}

// An aligned derivation, or a table of names and formulas. A matrix or a wider table needs its columns.
function isListOfLines(node) {
  return node.matches("mtable:is([columnalign^='right left'], [columnalign='left left'])");
}

// The columns of a derivation come in pairs, which meet at a relation.
function piecesOfLine(row) {
  const isAligned = row.parentElement.getAttribute("columnalign").startsWith("right");
  const atoms = [];
  [...row.children].forEach((cell, column) => {
    if (atoms.length && (!isAligned || column % 2 === 0)) atoms.push({ node: mathNode("mspace", { width: "1em" }) });
    atoms.push(...atomsOf(cell, isAligned).filter(({ node }) => node.textContent || isMathSpace(node)));
  });
  const pieces = piecesOf(withoutEndSpaces(atoms));
  return pieces.matches("math") ? groupOf([pieces], "") : pieces;
}

function groupOf(pieces, kind) {
  const group = make("span", null, { class: `book-group ${kind}` });
  for (const piece of pieces) {
    if (group.firstChild) make("span", group, { class: "book-joint" });
    group.append(piece);
  }
  return group;
}

export function mathNode(name, attributes = {}) {
  const node = document.createElementNS("http://www.w3.org/1998/Math/MathML", name);
  for (const [attribute, value] of Object.entries(attributes)) node.setAttribute(attribute, value);
  return node;
}

function pieceOf(atoms) {
  const math = mathNode("math");
  for (const { node, large } of atoms) {
    node.setAttribute("displaystyle", !!large);
    math.append(node);
  }
  if (math.firstChild?.matches("mo") && kindOfSign(math.firstChild)) math.firstChild.setAttribute("form", "infix");
  return math;
}
