// Asks for an ID, and opens its questions.
import { make } from "../../../svmviz_labs/js/dom.js";
import { idOfTab } from "./kept.js";
import { HomeworkSheet, hook } from "./sheet.js";
import { plainId, questionsOfId } from "./variants.js";

function refuse(message, box) {
  hook("refusal").textContent = message;
  box?.focus();
}

// A slip of one key can give a classmate's ID, and only typing it again shows that.
async function enter() {
  const [id, again] = [hook("id").value.trim(), hook("again").value];
  if (!plainId(id)) return refuse("Type your ID.", hook("id"));
  if (!plainId(again)) return refuse("Type your ID again, in the second box.", hook("again"));
  if (plainId(id) !== plainId(again)) return refuse("The two IDs are different. Check both.", hook("id"));
  if (await openQuestions(id)) return hook("top").focus();
  refuse(`The ID “${id}” is not in this class. Check it. If it is right, tell your lecturer.`, hook("id"));
}

async function openQuestions(id) {
  const questions = await questionsOfId(id);
  if (!questions) return false;
  if (hook("entrance").hidden) return true; // the button was pressed twice
  idOfTab(id);
  hook("entrance").hidden = true;
  hook("work").hidden = false;
  new HomeworkSheet(id, questions);
  return true;
}

hook("framed").hidden = window === top;
if (!window.isSecureContext) {
  refuse("This page cannot work at an address that begins with http://. ");
  make("a", hook("refusal"), { href: "", download: "homework.html" }, "Download it, and open the file.");
} else if (!window.DecompressionStream) {
  refuse("This browser is too old for this page. Update it, or use another.");
} else {
  // No <form>: a course site's frame may not allow one.
  hook("open").addEventListener("click", enter);
  hook("entrance").addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target.localName === "input") enter();
  });
  if (idOfTab()) openQuestions(idOfTab());
}
