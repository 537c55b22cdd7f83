// Opens a set of the practice page, gives each answer to its part, and returns what the page said.
async ([address, attempts]) => {
  const sheet = document.querySelector("[data-view=problem] [data-sheet]");
  const before = sheet.firstChild;
  await new Promise((loaded) => {
    new MutationObserver((_, observer) => {
      if (sheet.firstChild === before) return;
      observer.disconnect();
      loaded();
    }).observe(sheet, { childList: true });
    location.hash = address;
  });
  if (sheet.querySelector(".katex-error, .book-maths:not(:has(math))") || /\$/.test(sheet.textContent))
    throw new Error(`A formula of ${address} is not set`);
  return attempts.map(([k, answer]) => {
    const form = sheet.querySelectorAll("form")[k];
    const none = form.querySelector("[data-none]");
    if (none && !none.checked) none.click();
    for (const [n, box] of [...form.querySelectorAll("[data-part]")].entries()) {
      if (none) {
        if (answer.includes(box.labels[0].textContent.trim())) box.click();
      } else if (box.options) box.value = [...box.options].find(({ text }) => text === answer[n]).value;
      else box.value = answer[n];
    }
    form.requestSubmit();
    return form.querySelector("[role=status]").textContent;
  });
}
