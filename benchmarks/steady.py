"""Pictures a second under a hand that keeps moving, and how soon the last one follows the hand."""

import numpy as np

from benchmarks.delay import delayed
from benchmarks.latency import BLOBS, COMMON, RUNS, USUAL
from tests.browser.driver import Jupyter, chromium
from tests.browser.labs import centre, point, press, settle, slider

SECONDS = 2
ROUND_TRIP = 0.150
# No frame is sent ahead, so that a slider is measured at its worst.
EXPLORE = """from svmviz_labs import prefetch
prefetch.MOST_FRAMES = 0
svmviz.explore(X, y, C=0.01)"""
SLOWED = """
import time
from svmviz_labs.render.painter import Painter
def slowed(self, scene, picture=Painter.picture):
    start = time.perf_counter()
    result = picture(self, scene)
    time.sleep(3 * (time.perf_counter() - start))
    return result
Painter.picture = slowed
"""
# Moves the pointer, which is held down, once in each frame of the screen. Returns the time of the
# last move, and of each new picture with the place that it shows and the kernel's time for it.
SWEEP = """async (handle, { x, y, reach, seconds }) => {
    const pictures = [], link = handle.closest(".svmviz")?.link;
    const place = ({ handles, settings }) => handle.set ? handles[0].values[0][0] : settings[0];
    const note = (shown) => shown !== pictures.at(-1)?.[1]
        && pictures.push([performance.now(), shown, link?.latest.drawMs ?? 0]);
    link?.addEventListener("frame", () => note(place(link.frame)));
    document.addEventListener("load", () => note(pictures.length), true);
    const start = performance.now();
    let [share, last] = [0, 0];
    while (share < 1) {
        await new Promise(requestAnimationFrame);
        const [now, count] = [performance.now(), link?.count];
        share = Math.min(1, (now - start) / 1000 / seconds);
        const at = { clientX: x + share * reach, clientY: y, buttons: 1, bubbles: true };
        handle.dispatchEvent(new (handle.set ? PointerEvent : MouseEvent)(
            handle.set ? "pointermove" : "mousemove", at));
        if (!link || link.count !== count) last = now;
    }
    await new Promise((done) => setTimeout(done, 1500));
    return { last, pictures };
}"""


def _sweep(handle, reach):
    """Pictures a second; ms from the last move to the last picture; steps back; a frame's ms."""
    mouse, (x, y) = handle.page.mouse, centre(handle)
    mouse.move(x, y)
    mouse.down()
    swept = handle.evaluate(SWEEP, {"x": x, "y": y, "reach": reach, "seconds": SECONDS})
    mouse.up()
    times, places, costs = np.array(swept["pictures"]).T
    during = times[times <= swept["last"]]
    rate = 1000 * (len(during) - 1) / (during[-1] - during[0])
    return rate, max(0, times[-1] - swept["last"]), (np.diff(places) < 0).sum(), np.median(costs)


def _track(handle):
    """The pixels from C = 0.01 to the slider's end."""
    return handle.evaluate("handle => handle.closest('.noUi-base').offsetWidth") * 5 / 6


def _usual(jupyter):
    with jupyter.new([BLOBS + COMMON + "slider.value = 0.01", USUAL]) as notebook:
        notebook.run_all()
        notebook.cell(1).locator("img").wait_for()
        handle = notebook.cell(1).locator(".noUi-handle")
        return [_sweep(handle, _track(handle))[0]]


def _explore(jupyter, setup):
    """What `_sweep` gives for a point and for the slider. Each sweep must be one step to undo."""
    results = {}
    with jupyter.new([BLOBS + setup, EXPLORE]) as notebook:
        notebook.run_all()
        lab = notebook.lab()
        for name, handle in (("point", point(lab, 0)), ("slider", slider(lab))):
            results[name] = _sweep(handle, 250 if name == "point" else _track(handle))
            press(lab, "undo")
            settle(lab)
            assert lab.locator("[data-action=undo]").get_attribute("aria-disabled") == "true"
    return results


def _run(jupyter):
    rows, near = {"The usual notebook's slider, on loopback": _usual(jupyter)}, jupyter.url
    with delayed(near, ROUND_TRIP) as jupyter.url:
        for kernel, setup in (("", ""), (", frames four times as slow", SLOWED)):
            for name, results in _explore(jupyter, setup).items():
                rows[f"`explore`'s {name}, 150 ms away{kernel}"] = results
    jupyter.url = near
    return rows


def main(runs=RUNS):
    with chromium() as browser, Jupyter(browser) as jupyter:
        runs = [_run(jupyter) for _ in range(runs)]
    usual = np.array([next(iter(run.values()))[0] for run in runs])
    print("| Input | Pictures a second | Against the usual | Last picture after | ", end="")
    print("A round trip and two frames | Steps back |\n" + "|---" * 6 + "|")
    for name in runs[0]:
        rate, *rest = np.array([run[name] for run in runs]).T
        cells = [f"{np.median(rate):.1f}", "", "", "", ""]
        if rest:
            (lag, backwards, cost), gain = rest, rate / usual
            cells[1:] = [
                f"{np.median(gain):.1f}× ({gain.min():.1f}–{gain.max():.1f})",
                f"{np.median(lag):.0f} ms ({lag.min():.0f}–{lag.max():.0f})",
                f"{1000 * ROUND_TRIP + 2 * np.median(cost):.0f} ms",
                f"{backwards.sum():.0f}",
            ]
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
