"""The CPU time that Python spends on one frame of each lab, against `explore` on 60 points.

Every set of handles is dragged, and every slider is moved. Each step is followed by the same kind
of step in `explore`, so that a busy machine slows both alike.

`python -m benchmarks.frames slack dual` measures only the labs with such a word in their name.
"""

import io
import itertools
import sys
import time

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.svm import SVC

import svmviz
from svmviz_labs.controls import is_slider, stops
from svmviz_labs.values import same
from tests.labs.acting import NUMBERS, TAB, act, frame
from tests.lessons.test_every_lab import MAKERS

STEPS = 20
COLUMNS = ["Lab", "Step", "Median, ms", "Mean, ms", "Median / `explore`", "Mean / `explore`"]
X, y = svmviz.datasets.blobs(60)
EXPLORERS = {
    "explore": lambda: svmviz.explore(X, y),
    "explore, RBF": lambda: svmviz.explore(X, y, kernel=svmviz.kernels.rbf(1)),
}


def timed(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - start)


def usual(C):
    figure, ax = plt.subplots()
    model = SVC(kernel="linear", C=C).fit(X, y)
    (w1, w2), b, xs = model.coef_[0], model.intercept_[0], np.array([-4, 4])
    ax.scatter(*X.T, c=y)
    for level in (-1, 0, 1):
        ax.plot(xs, (level - b - w1 * xs) / w2, "k")
    ax.scatter(*model.support_vectors_.T, s=150, facecolors="none", edgecolors="k")
    ax.set(xlim=(-4, 4), ylim=(-4, 4), title=f"C = {C}")
    figure.savefig(io.BytesIO(), format="png", bbox_inches="tight")
    plt.close(figure)


def drag(lab, handles):
    """Moves of the first handle, round a loop that is an eighth of the picture's height."""
    which = {"name": handles["name"], "panel": handles["panel"], "row": handles["rows"][0]}
    turn, pace = handles["panel"] / 10, 0.25  # so that no panel repeats the fits of another
    while True:
        turn, before = turn + pace, lab.state[handles["name"]]
        away = (0.03 * np.sin(turn), 0.06 * (1 - np.cos(turn)))
        yield {"do": "move", "to": np.add(handles["places"][0], away).tolist(), **which}
        if same(before, lab.state[handles["name"]]):  # it snaps to a grid, and needs longer steps
            pace = min(2 * pace, 2.5)


def slide(lab, name):
    """Moves of a slider: up through the stops round its opening value, then down, and so on."""
    near = stops(lab.controls.named[name], lab.state[name], 2 * STEPS)
    settings = sorted(lab.controls.settings({name: value})[name] for value in near)
    for setting in itertools.cycle(settings + settings[-2:0:-1]):
        yield {"do": "slide", "name": name, "setting": setting}


def motions(lab):
    """Each thing that a hand can move in a lab: ("drag" or "slider", its name, endless actions)."""
    for handles in frame(lab)["handles"]:
        if handles["rows"]:
            yield "drag", f"{handles['name']} in panel {handles['panel']}", drag(lab, handles)
    for name, control in lab.controls.named.items():
        if is_slider(control) and not control.disabled:
            yield "slider", name, slide(lab, name)


def costs(lab, actions):
    """The milliseconds of each action that changes the state, which a snapped move may not."""
    idle = 0
    for action in actions:
        name = action["name"]
        before, message = lab.state[name], {**action, "n": next(NUMBERS), "gesture": 1}
        cost = timed(lab.page.handle_message, {"tab": TAB, "actions": [message]})
        idle = idle + 1 if same(before, lab.state[name]) else 0
        if idle > STEPS:
            raise RuntimeError(f"{name} does not move.")
        if not idle:
            yield cost


def measure(makers):
    """A row for each motion of each lab: milliseconds, and their ratio to those of `explore`."""
    explore = svmviz.explore(X, y)
    units = {kind: costs(explore, actions) for kind, _, actions in motions(explore)}
    for name, make in makers.items():
        lab = make()
        for kind, what, actions in motions(lab):
            pairs = zip(costs(lab, actions), units[kind], strict=False)
            steps = np.array(list(itertools.islice(pairs, 1, 1 + STEPS)))  # without the first grab
            median, mean = np.median(steps, axis=0), steps.mean(axis=0)
            ratios = median[0] / median[1], mean[0] / mean[1]
            yield name, f"{kind} {what}", median[0], mean[0], *ratios
            act(lab, "reset")
        lab.close()


def main(words=()):
    makers = {name: make for name, make in MAKERS.items() if any(w in name for w in words or [""])}
    print("| " + " | ".join(COLUMNS) + " |\n" + "|---" * len(COLUMNS) + "|")
    rows = []
    for row in measure({**EXPLORERS, **makers}):
        print("| {} | {} | {:.1f} | {:.1f} | {:.1f}x | {:.1f}x |".format(*row), flush=True)
        rows.append(row)
    table = pd.DataFrame(rows, columns=COLUMNS)
    print(f"\n{len(table)} drags and sliders in {table.Lab.nunique()} labs, against `explore`:")
    for kind in ("Median", "Mean"):
        ratios = table[f"{kind} / `explore`"]
        lab, step = table.loc[ratios.idxmax(), ["Lab", "Step"]]
        print(
            f"- {kind} step: typically {ratios.median():.1f}x, at worst {ratios.max():.1f}x "
            f"({lab}, {step}); {(ratios > 2).sum()} are over 2x."
        )
    figure = np.median([timed(usual, C) for C in range(1, 10)])
    print(f"A new figure, SVC and a PNG take {figure:.0f} ms.")


if __name__ == "__main__":
    main(sys.argv[1:])
