// Asks a question inside the page, because a course site's frame may silence confirm().
import { make } from "../../../svmviz_labs/js/dom.js";

// Gives true for the button `yes`. The other is in focus, and Escape stands for it.
export function askStudent(question, yes, no) {
  const dialog = make("dialog", document.body, { "aria-label": question });
  make("p", dialog, {}, question);
  for (const label of [no, yes])
    make("button", dialog, { type: "button" }, label).addEventListener("click", () => dialog.close(label));
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === yes);
    });
  });
}
