// The links between a lab in its chapter and the lab's own page.
import { make } from "../../../svmviz_labs/js/dom.js";

export function watchLabLinks() {
  for (const offer of document.querySelectorAll(".book-share")) fillLabOffer(offer);
  if (document.querySelector(".book-lab-page")) startLabPage();
}

function fillLabOffer(offer) {
  const [link, code] = ["a", "textarea"].map((part) => offer.querySelector(part));
  const { title } = offer.dataset;
  const frame = make("iframe", null, { src: link.href, title, width: 900, height: 600, allow: "fullscreen" });
  code.value = frame.outerHTML;
  code.addEventListener("focus", () => code.select());
  if (location.protocol === "file:") {
    make("p", offer, {}, "This book is in a folder, so the address works only on this computer.");
  } else {
    link.textContent = link.href;
    offer.parentElement.querySelector(".book-address").textContent = link.href;
  }
}

// The theme's own script needs the theme's menus, so it is not on this page.
function startLabPage() {
  document.documentElement.classList.remove("no-js");
  const asked = new URLSearchParams(location.search).get("theme");
  document.body.dataset.theme = ["light", "dark"].includes(asked) ? asked : chosenBookTheme();
  if (window.top !== window) for (const link of document.links) link.target = "_blank";
}

function chosenBookTheme() {
  try {
    return localStorage.getItem("theme") ?? "auto";
  } catch {
    return "auto"; // a browser may refuse storage to an iframe
  }
}
