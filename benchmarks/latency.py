"""Time from an input to the changed picture, in real JupyterLab."""

import numpy as np

from benchmarks.delay import delayed
from tests.browser.driver import Jupyter, chromium
from tests.browser.labs import centre, point

STEPS = 20
RUNS = 3  # one run can fall on either side of a target
BLOBS = "import svmviz\nX, y = svmviz.datasets.blobs(60)"
PENGUINS = 'import svmviz\nX, y = svmviz.datasets.penguins(classes=("Adelie", "Chinstrap"))'
COMMON = """
import matplotlib.pyplot as plt, numpy as np
from ipywidgets import FloatLogSlider, interact
from sklearn.svm import SVC
slider = FloatLogSlider(1, min=-3, max=3, step=0.1)
xs = np.array([-4, 4])
def fit(C):
    model = SVC(kernel="linear", C=C).fit(X, y)
    (w1, w2), b = model.coef_[0], model.intercept_[0]
    return [(level - b - w1 * xs) / w2 for level in (-1, 0, 1)], model.support_vectors_
def draw(C):
    figure, ax = plt.subplots()
    heights, support = fit(C)
    ax.scatter(*X.T, c=y)
    for height in heights:
        ax.plot(xs, height, "k")
    ax.scatter(*support.T, s=150, facecolors="none", edgecolors="k")
    ax.set(xlim=(-4, 4), ylim=(-4, 4), title=f"C = {C:.3g}")
"""
USUAL = """
@interact(C=slider)
def show(C):
    draw(C)
    plt.show()
"""
# Each picture is timed twice: when the page holds it, and when the browser has next painted.
STOPWATCH = """() => {
    window.laps = [];
    window.handleLaps = [];
    let start = null;
    const stop = () => {
        if (start === null) return;
        const from = start;
        start = null;
        document.body.offsetHeight;
        const held = performance.now() - from;
        requestAnimationFrame(() => setTimeout(() => laps.push([held, performance.now() - from])));
    };
    const begin = () => { if (window.armed) start = performance.now(); };
    addEventListener("keydown", begin, true);
    addEventListener("pointermove", begin, true);
    document.addEventListener("load", ({ target }) => target.matches?.("img") && stop(), true);
    for (const marks of document.querySelectorAll(".svmviz-figure > svg > g:nth-child(2)"))
        new MutationObserver(stop)
            .observe(marks, { attributes: true, childList: true, subtree: true });
    for (const handle of document.querySelectorAll("[data-point='0']"))
        new MutationObserver(() => start !== null && handleLaps.push(performance.now() - start))
            .observe(handle, { attributeFilter: ["style"] });
}"""


def _time(notebook, steps):
    page = notebook.page
    page.evaluate(STOPWATCH)
    page.evaluate("window.armed = true")
    for count, step in enumerate(steps, 1):
        step()
        page.wait_for_timeout(300)
        notebook.wait("count => laps.length >= count", count)
    return np.median(page.evaluate("laps"), axis=0)


def _slide(jupyter, cells):
    with jupyter.new(cells) as notebook:
        notebook.run_all()
        notebook.cell(len(cells) - 1).locator(".noUi-handle").focus()
        notebook.page.wait_for_timeout(4000)
        keys = ["ArrowLeft"] * (STEPS // 4) + ["ArrowRight"] * (STEPS // 2)
        keys += ["ArrowLeft"] * (STEPS // 4)
        return _time(notebook, [lambda key=key: notebook.page.keyboard.press(key) for key in keys])


def _drag(jupyter, data):
    """Carry point 0 towards the other class, and across the margin."""
    with jupyter.new([data, "svmviz.explore(X, y)"]) as notebook:
        notebook.run_all()
        mouse, start = notebook.page.mouse, centre(point(notebook.lab(), 0))
        mouse.move(*start)
        mouse.down()
        places = [start + np.array([8.0 * k, 0]) for k in range(1, STEPS + 1)]
        times = _time(notebook, [lambda place=place: mouse.move(*place) for place in places])
        return times, np.median(notebook.page.evaluate("handleLaps"))


def usual_step(jupyter):
    return _slide(jupyter, [BLOBS + COMMON, USUAL])


def _run(jupyter):
    """Each row's (in the page, painted) times, by its name and target; and the handle's time."""
    explore = [BLOBS, "svmviz.explore(X, y)"]
    usual = usual_step(jupyter)
    blobs, handle = _drag(jupyter, BLOBS)
    rows = {
        ("`interact`, `SVC` and a new figure: a slider step", None): usual,
        ("`explore`: dragging a point", 3): blobs,
        ("`explore`: dragging among 219 penguins", 3): _drag(jupyter, PENGUINS)[0],
        ("`explore`: a slider step", 25): _slide(jupyter, explore),
    }
    near = jupyter.url
    with delayed(near, 0.150) as jupyter.url:
        rows["`explore`: a slider step, 150 ms away", 25] = _slide(jupyter, explore)
    jupyter.url = near
    return rows, handle


def main():
    with chromium() as browser, Jupyter(browser) as jupyter:
        runs, handles = zip(*(_run(jupyter) for _ in range(RUNS)), strict=True)
    usual = np.array([next(iter(run.values())) for run in runs])
    print("| Input | In the page | Faster by | Target | Painted | Faster by |\n" + "|---" * 6 + "|")
    for name, target in runs[0]:
        times = np.array([run[name, target] for run in runs])
        held, painted = (usual / times).T
        cells = [
            f"{np.median(times[:, 0]):.1f} ms",
            f"{np.median(held):.1f}×" + f" ({held.min():.1f}–{held.max():.1f})" * bool(target),
            f"{target}×, met in {(held >= target).sum()} of {RUNS}" if target else "",
            f"{np.median(times[:, 1]):.0f} ms",
            f"{np.median(painted):.1f}×",
        ]
        print(f"| {name} | {' | '.join(cells)} |")
    print(f"\nThe dragged handle itself moves {np.median(handles):.1f} ms after the pointer.")


if __name__ == "__main__":
    main()
