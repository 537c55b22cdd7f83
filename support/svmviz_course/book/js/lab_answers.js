// Checks an exercise that is answered in a lab: see recording/lab_verdicts.py.
import { loadPacked } from "./recording.js";

const LAB_HEADINGS = { right: "Right.", wrong: "Not yet.", unfinished: "Not attempted." };

// Judges what the lab shows, or else an answer from an earlier visit. The lab then opens at that
// answer. If it is no longer recorded, the result is null.
export async function judgeInLab(form, earlier) {
  const { lab, verdicts } = JSON.parse(form.dataset.inLab);
  const place = document.querySelector(`.book-lab[data-wide$="/${lab}"]`);
  const table = await loadPacked(place.dataset.wide.replace(lab, verdicts)).catch(() => null);
  const said = (kind, message, answer) => [kind, LAB_HEADINGS[kind], { message }, answer];
  if (!table) return earlier === undefined ? said("unfinished", "The check could not be loaded. Try again.") : null;
  const namesIn = (player) => table.frames[player.narrow ? "narrow" : "wide"];
  const player = place.querySelector(".svmviz")?.link;
  let answer = earlier;
  if (earlier === undefined) {
    answer = player ? namesIn(player)[player.scene.id] : table.frames.wide[0];
    if (table.verdicts[answer].steps.includes(player?.scene.step)) return said("unfinished", table.toured);
  } else {
    if (!Object.hasOwn(table.verdicts, earlier)) return null;
    const resume = (its) => its.resume(namesIn(its).indexOf(earlier));
    if (player) resume(player);
    else place.addEventListener("loaded", (event) => resume(event.detail));
  }
  const { kind, message } = table.verdicts[answer];
  return said(kind, message, answer);
}
