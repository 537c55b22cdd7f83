"""How soon a lecture shows its first slide, and how soon all of its labs are live."""

import time

import numpy as np

from tests.browser.driver import LOADED, SVMVIZ, Server, Window, chromium

RUNS = 3
# The title and its figure, at full size, and on the screen.
FIRST_SLIDE = """() => {
    const figure = document.querySelector(".slide.current:has(h1) img");
    return figure?.naturalWidth && figure.offsetHeight > 300
        && performance.getEntriesByName("first-contentful-paint").length;
}"""


def _open(browser, lecture, notation):
    """Seconds to the first slide from the command and from the address, and then to the labs."""
    with Server(browser) as server, Window(browser) as window:
        commanded = time.perf_counter()
        server.start(*SVMVIZ, "present", lecture, "--notation", notation)
        opened = time.perf_counter()
        window.page.goto(f"{server.url}/?token={server.token}", wait_until="commit")
        window.wait(FIRST_SLIDE)
        shown = time.perf_counter()
        window.wait(LOADED)
        return shown - commanded, shown - opened, time.perf_counter() - opened


def main(runs=RUNS):
    print(
        "| Slides | First slide, from the command | First slide, from opening the address "
        "| Every lab live, from opening the address |\n|---|---|---|---|"
    )
    # In θ no stored figure can stand in, so the first slide waits for the kernel's.
    decks = [("lecture-1", "w"), ("lecture-2", "w"), ("lecture-3", "w"), ("lecture-2", "theta")]
    with chromium() as browser:
        for lecture, notation in decks:
            times = np.median([_open(browser, lecture, notation) for _ in range(runs)], axis=0)
            cells = " | ".join(f"{seconds:.1f} s" for seconds in times)
            print(f"| `{lecture} --notation {notation}` | {cells} |", flush=True)


if __name__ == "__main__":
    main()
