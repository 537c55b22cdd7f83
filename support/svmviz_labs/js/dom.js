// Making and changing nodes, and reading the page. Text is only ever set as text.

export function make(tag, parent, attributes = {}, text = "") {
  const namespace = ["svg", "g"].includes(tag) ? "2000/svg" : "1999/xhtml";
  const node = document.createElementNS(`http://www.w3.org/${namespace}`, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.textContent = text;
  parent?.append(node);
  return node;
}

// JupyterLab's style sheets make every change to the page costly, so make only the real ones.
export function change(node, name, value) {
  if (node && node.getAttribute(name) !== `${value}`) node.setAttribute(name, value);
}

export function write(node, text) {
  if (!node.firstChild) node.textContent = text;
  else if (node.firstChild.data !== text) node.firstChild.data = text;
}

export function reveal(node, shown) {
  if (node && node.hidden === !!shown) node.hidden = !shown;
}

export function onSlides() {
  return "slides" in document.body.dataset;
}

// On a Greek or Cyrillic keyboard, a key stands for the Latin letter at its place.
export function letterOf({ key, code }) {
  if (key.length > 1) return key;
  const foreign = /\p{L}/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return (foreign ? code.replace("Key", "") : key).toLowerCase();
}
