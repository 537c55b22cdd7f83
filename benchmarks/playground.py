"""The book's playground: the time from a move to its solved picture, and the longest task."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from tests.browser.book import Reader, build
from tests.browser.driver import chromium
from tests.browser.labs import centre, point, settle
from tests.browser.playground import Problem, clouds, follow

KERNELS = {
    "linear": {},
    "polynomial, degree 3": {"kernel": "polynomial"},
    "polynomial, degree 5": {"kernel": "polynomial", "degree": 5},
    "RBF, γ = 1": {"kernel": "rbf"},
    "RBF, γ = 10": {"kernel": "rbf", "gamma": 10},
}
STEPS = 100

# The pointer goes round a circle through both classes, 8 px at a step. A step is timed until its
# solved picture is in the document and laid out, as in latency.py.
DRAG = """async (lab, steps) => {
    const figure = lab.querySelector(".svmviz-figure"), times = [];
    const axes = figure.querySelector(".playground-axes");
    const { left, top, width, height } = axes.getBoundingClientRect();
    const turn = () => new Promise(done => setTimeout(done));
    let unsolved = 0;
    for (let k = 0; k < steps; k++) {
        await new Promise(requestAnimationFrame);
        await turn();
        const clientX = left + width / 2 + 80 * Math.cos(k / 10);
        const clientY = top + height / 2 + 80 * Math.sin(k / 10);
        const start = performance.now();
        figure.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY, bubbles: true }));
        while (!lab.link.settled) await turn();
        document.body.offsetHeight;
        times.push(performance.now() - start);
        unsolved += lab.link.frame.failed;
    }
    return [times, unsolved];
}"""

# A timer that is always due waits for as long as the page is busy, drawing included.
WATCH = """() => {
    let last = performance.now();
    window.longestTask = 0;
    const beat = () => {
        window.longestTask = Math.max(window.longestTask, performance.now() - last);
        last = performance.now();
        setTimeout(beat);
    };
    beat();
}"""


def _drag(lab, steps):
    """The time of each step, and the number of them that had no certified answer."""
    mouse = lab.page.mouse
    mouse.move(*centre(point(lab, 0)))
    mouse.down()
    before = lab.evaluate("lab => `${lab.link.scene.X}`")
    measured = lab.evaluate(DRAG, steps)
    mouse.up()
    assert lab.evaluate("lab => `${lab.link.scene.X}`") != before
    return measured


def _drag_steps(browser, address):
    print("| 60 points | C | Median step | 95% of steps | Within 16.7 ms | Uncertified |")
    print("|---" * 6 + "|")
    for name, settings in KERNELS.items():
        with Reader(browser, address) as reader:
            for C in (0.001, 1, 1000):
                times, unsolved = _drag(
                    follow(reader, Problem(*clouds(60), C, **settings).fragment), STEPS
                )
                median, most = np.percentile(times, [50, 95])
                within = np.mean(np.array(times) <= 1000 / 60)
                cells = f"{median:.1f} ms | {most:.1f} ms | {within:.0%} | {unsolved / STEPS:.0%}"
                print(f"| {name} | {C} | {cells} |", flush=True)


def _longest_tasks(browser, address):
    """Opening a link, a drag, and the ends of the C slider. The second set is all ties."""
    X, y = clouds(200)
    few = np.where(np.arange(200) % 10, -1, 1)
    print("\n| 200 points | Median step at C = 1000 | The longest task |\n|---|---|---|")
    for name, settings in KERNELS.items():
        with Reader(browser, address) as reader:
            reader.page.evaluate(WATCH)
            medians = []
            for labels in (y, few):
                lab = follow(reader, Problem(X, labels, 1000, **settings).fragment)
                medians.append(np.median(_drag(lab, STEPS // 5)[0]))
                for control, key in (("C", "Home"), ("C", "End"), ("hard", "Space")):
                    lab.locator(f".svmviz-control-{control} input").press(key)
                    settle(lab)
            longest = reader.page.evaluate("longestTask")
            print(f"| {name} | {medians[0]:.0f} ms | {longest:.0f} ms |", flush=True)


def main(built=None):
    """Measures the book in the folder `built`, or else builds one of a single page."""
    with TemporaryDirectory() as temporary, chromium() as browser:
        book = Path(built).resolve() if built else build(Path(temporary, "book"), "formula_card")
        address = (book / "playground.html").as_uri()
        _drag_steps(browser, address)
        _longest_tasks(browser, address)


if __name__ == "__main__":
    main(*sys.argv[1:])
