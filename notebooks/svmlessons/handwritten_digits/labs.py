"""The labs of notebook 13."""

from functools import cache
from itertools import combinations

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes

from svmlessons.handwritten_digits import images, tours, trials
from svmlessons.kit import draw, fit_of, number, panels, style
from svmlessons.kit.labs import Notes, Plan, State, course_lab
from svmviz import Line, Points, Solution, soft_margin

PAIRS = {"3 and 8": (3, 8), "0 and 1": (0, 1), "1 and 7": (1, 7), "4 and 9": (4, 9)}


@cache
def pair_fit(pair: str) -> Solution:
    return soft_margin(*trials.only(*PAIRS[pair]), C=1)


def _support_vectors(ax: Axes, pair: str, reveal: bool) -> None:
    fit = pair_fit(pair)
    first, second = PAIRS[pair]
    for sign, left, digit in ((-1, 1, first), (1, 43, second)):
        own = np.flatnonzero((fit.y == sign) & (fit.alpha > 0))
        rows = own[np.argsort(-fit.alpha[own].round(9), kind="stable")[:4]]
        corners = [(left + 9 * k, 27) for k in range(len(rows))]
        if reveal:
            images.show(ax, fit.X[rows], corners, "vectors", colour=style.CLASS_COLOURS[sign])
        else:
            draw.letter(ax, (left + 18, 31), "?")
        heading = f"the {digit}s with the largest α"
        draw.write(ax, (left + 18, 24.5), heading, "given-name", ha="center", fontsize=12)


def _weights_view(ax: Axes, mix: float, pair: str, reveal: bool) -> Notes:
    fit = pair_fit(pair)
    images.canvas(ax, 80, 37, "An image, w as an image, their product, and some support vectors.")
    margins = fit.functional_margins
    easiest = [np.flatnonzero(fit.y == sign)[margins[fit.y == sign].argmax()] for sign in (-1, 1)]
    x = np.array([1 - mix, mix]) @ fit.X[easiest]
    images.show(ax, x, (8, 3), "given-image", size=2)
    for left, pixels, gid in ((32, fit.w, "w"), (56, fit.w * x, "product")):
        if reveal:
            for sign, colour in style.CLASS_COLOURS.items():
                shades = sign * pixels / abs(fit.w).max()
                images.show(ax, shades, (left, 3), gid, size=2, colour=colour)
        else:
            draw.letter(ax, (left + 8, 11), "?")
    for left, name in ((8, "an image, x"), (32, "w"), (56, "w × x, pixel by pixel")):
        draw.box(ax, (left, left + 16), (3, 19), alpha=0.07, gid="given-paper")
        draw.letter(ax, (left + 8, 1.2), name)
    _support_vectors(ax, pair, reveal)
    sides = zip(style.CLASS_COLOURS.values(), PAIRS[pair], strict=True)
    keys = [(style.swatch(colour), f"counts for {digit}") for colour, digit in sides]
    draw.legend(ax, keys, below=True)
    values = {"w·x": fit.w @ x, "b": fit.b, "score": fit.decision_function(x)}
    values["prediction"] = int(fit.predict(x))
    values["support vectors"] = f"{len(fit.support)} of {len(fit.y)}"
    return values, "" if reveal else "Make your prediction, then tick “show the fit”."


@course_lab
def weights() -> Plan:
    """A linear SVM for two digits, with w and the support vectors shown as images."""
    return Plan(
        _weights_view,
        mix=widgets.FloatSlider(0, min=0, max=1, step=0.05),
        pair=widgets.Dropdown(options=list(PAIRS), description="digits"),
        reveal=widgets.Checkbox(False, description="show the fit"),
        tour=tours.WEIGHTS,
    )


_SHAPE = len(trials.GAMMAS), len(trials.PRICES)


def _on_a_cell(place: np.ndarray, _: State) -> np.ndarray:
    return np.clip(np.rint(place), 0, np.subtract(_SHAPE, 1))


def _gallery(ax: Axes, guessed: np.ndarray) -> None:
    """The first images that are read wrongly, in a block that has the panel's shape."""
    X, y = trials.training()
    columns, rows = (5, 2) if panels.is_stacked(ax) else (3, 3)
    pitch = np.array([15 if panels.is_stacked(ax) else 10, 12])
    wrong = np.flatnonzero(guessed != y)[: columns * rows]
    width, height = pitch * (columns, rows)
    images.canvas(ax, width, height, "Some of the images that are read wrongly.")
    panels.title(ax, "some of those errors")
    places = np.array([(k % columns, k // columns) for k in range(len(wrong))])
    corners = places * pitch + (pitch[0] / 2 - 4, 0)
    images.show(ax, X[wrong], corners, "wrong")
    for row, corner in zip(wrong, corners, strict=True):
        caption = f"{y[row]} as {guessed[row]}"
        draw.write(ax, np.add(corner, (4, 9.7)), caption, "wrong", ha="center")


def _grid_view(axes: list[Axes], cell: np.ndarray, whole: bool) -> Notes:
    table, gallery = axes
    _, y = trials.training()
    across, up = _on_a_cell(cell, {}).astype(int)
    counts = (trials.guesses() != y).sum(axis=2)
    about = "The cross-validation errors for each C and γ."
    panels.chart(table, (-0.5, _SHAPE[0] - 0.5), (-0.5, _SHAPE[1] - 0.5), about, x="γ", y="C")
    table.set_xticks(range(_SHAPE[0]), map(number, trials.GAMMAS))
    table.set_yticks(range(_SHAPE[1]), map(number, trials.PRICES))
    panels.title(table, f"CV errors in {len(y)} images")
    places = list(np.ndindex(_SHAPE)) if whole else [(across, j) for j in range(up + 1)]
    shade = np.log(counts / counts.min()) / np.log(counts.max() / counts.min())
    cells = [draw.rectangle((i - 0.5, i + 0.5), (j - 0.5, j + 0.5)) for i, j in places]
    draw.patches(table, cells, [(style.PINK, 0.55 * shade[at]) for at in places], gid="errors")
    for at in places:
        draw.write(table, at, str(counts[at]), "errors", ha="center", fontsize=12)
    for at in sorted(set(np.ndindex(_SHAPE)) - set(places)):
        draw.write(table, at, "?", "given-unknown", ha="center", color=style.GREY)
    draw.mark(table, (across, up), "mover", gid="grip-frame", markersize=33, markeredgewidth=2.5)
    _gallery(gallery, trials.guesses()[across, up])
    draw.legend(table, ["mover"], below=True, handle="this γ and C")
    return {"γ": trials.GAMMAS[across], "C": trials.PRICES[up], "CV errors": counts[across, up]}


@course_lab
def grid() -> Plan:
    """A grid search over C and γ, with the errors that each cell makes."""
    cell = Points([0, 0], constrain=_on_a_cell, body="grip-frame", name="green frame")
    whole = widgets.Checkbox(False, description="whole grid")
    return Plan(_grid_view, cell=cell, whole=whole, panels=(1.8, 1), tour=tours.GRID)


THREE = (3, 5, 8)
ONE_ONE, ONE_REST = "one against one", "one against the rest"
_DIGITS = {3: style.look("negative"), 5: style.look("positive")}
_DIGITS[8] = style.look("negative", marker="P", color=style.PINK, markersize=8)
_STROKES = ("-", "--", ":")


def lines(scheme: str) -> dict[tuple[int | str, int], Line]:
    """Each two-class SVM, under the names of its negative and its positive side."""
    P, y = trials.flattened(*THREE)
    if scheme == ONE_REST:
        return {("rest", k): fit_of(P, np.where(y == k, 1, -1), 1).line for k in THREE}
    chosen = {pair: np.isin(y, pair) for pair in combinations(THREE, 2)}
    return {
        pair: fit_of(P[rows], np.where(y[rows] == pair[1], 1, -1), 1).line
        for pair, rows in chosen.items()
    }


_MIDDLE = (-0.11, 0.15), (-0.24, 0.02)  # where the three lines of one against one nearly meet
_TIE = style.swatch(style.PINK, alpha=0.3)


def _close_up(ax: Axes, fitted: list[Line], probe: np.ndarray, scheme: str) -> None:
    """The middle of the plane, where the triangle of ties is smaller than the green square."""
    about = "A close-up of the middle of the plane."
    panels.chart(ax, *_MIDDLE, about, aspect="equal", xticks=[0, 0.1], yticks=[-0.2, -0.1, 0])
    panels.title(ax, "close-up of the middle")
    for line, stroke in zip(fitted, _STROKES, strict=True):
        draw.boundary(ax, line, linestyle=stroke)
    if scheme == ONE_ONE:
        corners = [np.linalg.solve([u.w, v.w], [-u.b, -v.b]) for u, v in combinations(fitted, 2)]
        draw.patch(ax, corners, facecolor=_TIE["color"], alpha=_TIE["alpha"], gid="tie")
    draw.mark(ax, probe, "grip", markersize=6)


def _votes_view(axes: list[Axes], probe: np.ndarray, scheme: str) -> Notes:
    ax, middle = axes
    P, y = trials.flattened(*THREE)
    fitted = lines(scheme)
    panels.plane(ax, (-2.4, 2.4), (-1.9, 2.1), "Three digits in a plane, and three boundaries.")
    keys: list[style.Entry] = [(look, f"digit {digit}") for digit, look in _DIGITS.items()]
    for digit, look in _DIGITS.items():
        draw.mark(ax, P[y == digit], gid="points", **look)
    for (sides, line), stroke in zip(fitted.items(), _STROKES, strict=True):
        draw.boundary(ax, line, linestyle=stroke)
        if scheme == ONE_REST:
            draw.direction(ax, line)
        keys.append((style.look("boundary", linestyle=stroke), f"{sides[1]} against {sides[0]}"))
    draw.mark(ax, probe, "grip")
    _close_up(middle, list(fitted.values()), probe, scheme)
    keys += [("w", "accepted side"), (_TIE, "tied votes"), "grip"]
    draw.legend(ax, keys, below=True, handle="new image")
    scores = {sides: float(line.decision_function(probe)) for sides, line in fitted.items()}
    if scheme == ONE_REST:
        tally = {digit: score for (_, digit), score in scores.items()}
        values = {f"score for {digit}": tally[digit] for digit in THREE}
        claims = sum(score >= 0 for score in scores.values())
        said = f"Lines that accept this point: {claims}. The largest score wins."
    else:
        winners = [plus if score >= 0 else minus for (minus, plus), score in scores.items()]
        tally = {digit: winners.count(digit) for digit in THREE}
        values = {f"votes for {digit}": tally[digit] for digit in THREE}
        said = "Each line votes for one of its two digits. The most votes win."
    best = [digit for digit in THREE if tally[digit] == max(tally.values())]
    return values | {"prediction": best[0] if len(best) == 1 else "a tie"}, said


@course_lab
def votes() -> Plan:
    """Two ways to tell three digits apart with SVMs that know only two classes."""
    return Plan(
        _votes_view,
        probe=Points([-1.5, -1], name="new image"),
        scheme=widgets.Dropdown(options=[ONE_ONE, ONE_REST], description="method"),
        panels=(1.8, 1),
        tour=tours.VOTES,
    )


_EDGES = np.arange(-16, 13) / 4


def _rare_view(ax: Axes, weight: float) -> Notes:
    scores = trials.scores_for_eight(weight)
    eight = trials.training()[1] == 8
    about = "How the scores of the 8s, and of the other digits, are spread."
    names = {"x": "cross-validated score, f(x)", "y": "images (square-root scale)"}
    panels.chart(ax, (-4, 3), (0, 21), about, **names)
    keys: list[style.Entry] = []
    for sign, chosen, name in ((-1, ~eight, "other digits"), (1, eight, "8s")):
        heights = np.histogram(scores[chosen].clip(-4, 3), _EDGES)[0]
        outline = np.column_stack([np.repeat(_EDGES, 2), np.pad(np.repeat(np.sqrt(heights), 2), 1)])
        colour = style.CLASS_COLOURS[sign]
        draw.patch(ax, outline, facecolor=colour, alpha=0.65, gid="scores")
        keys.append((style.swatch(colour, alpha=0.65), name))
    ax.set_yticks([0, 2, 5, 10, 15, 20], ["0", "4", "25", "100", "225", "400"])
    draw.mark(ax, [(0, 0), (0, 21)], "boundary")
    draw.legend(ax, [*keys, "boundary"])
    missed, alarms = int((scores[eight] < 0).sum()), int((scores[~eight] >= 0).sum())
    return {
        "8s missed": f"{missed} of {eight.sum()}",
        "false alarms": f"{alarms} of {(~eight).sum()}",
        "accuracy": f"{100 - 100 * (missed + alarms) / len(eight):.1f}%",
    }


@course_lab
def rare() -> Plan:
    """Find the 8s among all digits, with a higher price for an 8's slack."""
    weight = widgets.SelectionSlider(options=[1, 2, 3, 5, 9, 20], description="weight of 8s")
    return Plan(_rare_view, weight=weight, tour=tours.RARE)
