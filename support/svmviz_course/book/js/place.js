// Where the reader stopped: a chapter notes it, and the front page links to it.
import { make } from "../../../svmviz_labs/js/dom.js";
import { recalled, remember } from "./storage.js";
import { pageNameOf } from "./work.js";

export const READING_PLACE = "place";

export function headingOf(section) {
  const heading = section.querySelector("h1, h2, h3, h4, h5, h6").cloneNode(true);
  for (const unseen of heading.querySelectorAll(".headerlink, annotation")) unseen.remove();
  return heading.textContent.trim();
}

export function watchReadingPlace() {
  const chapter = pageNameOf(location);
  const [, ...sections] = document.querySelectorAll("article section[id]"); // the first holds them all
  const note = () => {
    const section = sections.findLast((each) => each.getBoundingClientRect().top < innerHeight / 4);
    const before = recalled(READING_PLACE);
    // Opening the same chapter at its top does not lose the section.
    if (before?.chapter === chapter && (!section || before.section === section.id)) return;
    remember(READING_PLACE, { chapter, section: section?.id, heading: section && headingOf(section) });
  };
  note();
  addEventListener("scroll", note, { passive: true });
  // Or the way from that button to another page would be noted again.
  addEventListener("book-cleared", () => removeEventListener("scroll", note));
}

// `links` are those of the contents, so a stored place can lead only to a chapter of this book.
export function drawCarryOn(paragraph, links) {
  const { chapter, section, heading } = recalled(READING_PLACE) ?? {};
  const link = links.find((each) => pageNameOf(each) === chapter);
  paragraph.replaceChildren();
  paragraph.hidden = !link;
  if (!link) return;
  make("b", paragraph, {}, "Carry on where you stopped: ");
  const onward = make("a", paragraph, { href: link.getAttribute("href") }, link.textContent);
  if (typeof section !== "string" || typeof heading !== "string") return;
  onward.hash = section;
  onward.append(`, ${heading.slice(0, 120)}`);
}
