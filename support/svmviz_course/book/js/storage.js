// What the book keeps in its reader's browser: JSON values, each under a name.
// A key is "svmviz-book FOLDER VERSION NAME". Later releases must read what earlier ones wrote.

// An address holds no space, so one book's keys never begin as another's do.
const BOOK_KEYS = `svmviz-book ${new URL(".", location.href).pathname} `;
const STORED_VERSION = 1;
const storageKey = (name) => `${BOOK_KEYS}${STORED_VERSION} ${name}`;
const unkeptTexts = new Map(); // what the browser refused lasts as long as the page

// The value, or undefined. It may be damaged, so check its shape.
export function recalled(name) {
  try {
    const text = unkeptTexts.get(name) ?? localStorage.getItem(storageKey(name));
    return JSON.parse(text) ?? undefined;
  } catch {
    return undefined;
  }
}

// If the browser refuses to keep the value, this gives false, and the window hears "book-unkept".
export function remember(name, value) {
  const text = JSON.stringify(value ?? null);
  try {
    localStorage.setItem(storageKey(name), text);
    unkeptTexts.delete(name);
    return true;
  } catch {
    unkeptTexts.set(name, text);
    dispatchEvent(new CustomEvent("book-unkept", { detail: name }));
    return false;
  }
}

export function forgetAll() {
  unkeptTexts.clear();
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(BOOK_KEYS)) localStorage.removeItem(key);
    }
  } catch {
    // Storage is refused, so it holds nothing.
  }
}

export function storageWorks() {
  try {
    localStorage.setItem(`${BOOK_KEYS}trial`, "");
    localStorage.removeItem(`${BOOK_KEYS}trial`);
    return !unkeptTexts.size;
  } catch {
    return false;
  }
}

// Calls back when another tab has changed something, or may have while this page was put away.
export function watchStorage(changed) {
  addEventListener("storage", ({ key }) => {
    if (key === null || key.startsWith(storageKey(""))) changed();
  });
  addEventListener("pageshow", ({ persisted }) => persisted && changed());
}
