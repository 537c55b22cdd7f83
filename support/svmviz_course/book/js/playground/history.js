// Keeps the page's address and the playground's scene the same, and adds nothing to the history.
import { fragmentOf, isHeadingAnchor } from "./address.js";
import { OPENING_SCENE } from "./presets.js";

const ADDRESS_DELAY = 150; // ms of rest; browsers refuse an address that changes at every frame

export function followAddress(link) {
  let timer;
  let written = link.scene;

  // A heading's anchor takes the scene's place in the address, so the history's entry has it too.
  function store(address) {
    history.replaceState({ playground: fragmentOf(link.scene) }, "", address);
  }

  function read() {
    const fragment = isHeadingAnchor(location.hash) ? history.state?.playground : location.hash;
    if (fragment) link.act({ do: "open", fragment });
    else store(location.href);
    clearTimeout(timer);
    written = link.scene;
  }

  link.addEventListener("frame", () => {
    if (link.scene === written) return;
    written = link.scene;
    const before = location.href;
    const address = new URL(before);
    address.hash = written === OPENING_SCENE ? "" : fragmentOf(written);
    clearTimeout(timer);
    // A new address may have come meanwhile, whose event is still on its way.
    timer = setTimeout(() => location.href === before && store(address), ADDRESS_DELAY);
  });
  addEventListener("hashchange", read);
  read();
}
