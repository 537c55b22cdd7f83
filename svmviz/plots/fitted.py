"""The picture of a boundary, straight or curved, with what it does to each point."""

from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from svmviz.notation import number, symbols
from svmviz.plots import crowd, style, window
from svmviz.plots import layers as draw
from svmviz.plots.classifier import Classifier
from svmviz.plots.picture import Picture, signed
from svmviz.plots.surface import Surface
from svmviz.svm import Line, Solution
from svmviz_labs.text import plain

_SCORE = Line([1.0, 0.0], 0.0)  # every boundary, when the horizontal axis is the score


def draw_fit(picture: Picture, fit: Solution | Line | Classifier, on: set[str]) -> np.ndarray:
    """Draw the layers `on`, and return the places of the points."""
    ax, data = picture.ax, picture.data
    own = fit if isinstance(fit, Solution) and data is fit else None  # drawn on its own rows
    line = fit if isinstance(fit, Line) else getattr(fit, "line", None)
    if isinstance(fit, Classifier):
        scores, category = fit.scores, fit.category
        picture.notes += fit.notes
        if not fit.has_margin:
            on -= {"margin", "slack"}
    elif own:
        scores, category = own.functional_margins * own.y, own.category
    else:
        scores, category = fit.decision_function(data.X), None
    wrong = (scores >= 0) != (data.y > 0)  # f = 0 predicts +1
    _thin_out(picture, scores, wrong, category)
    hard = own is not None and np.isinf(own.C)
    if hard:
        on -= {"slack", "misclassified"}

    rows = picture.rows
    if not picture.in_plane:
        label = fit.score_name if isinstance(fit, Classifier) else "f(x)"
        if line:
            label = symbols("f(x) = w·x + b")
        P = _score_axes(ax, scores, data.y, label)[rows]
        line = _SCORE
        if data.X.shape[1] <= 2:
            picture.notes.append("Scores are shown, as places between the points have none.")
    else:
        P = window.plane(data.X[rows])
        window.surround(ax, data.X, data.features)
    if not (picture.in_plane and line):
        on -= {"w"}
    shape = line or Surface(ax, fit.decision_function, data.X[rows], scores[rows])
    _explain(picture, fit, shape, scores, on)

    picture.points(P)
    picture.entries += [name for name in ("boundary", "margin", "w") if name in on]
    if isinstance(shape, Line):
        _straight(picture, shape, P, scores[rows], on)
    else:
        _curved(picture, shape, P, scores[rows], on)
    if "boundary" in on and isinstance(fit, Solution):
        _offsets(picture, fit, shape)
    if "categories" in on and category is not None:
        _categories(picture, category[rows], P, hard)
        if own:
            _ties(picture, own, P)
    if "misclassified" in on:
        picture.single_out(P, wrong[rows], "misclassified")
        picture.entries.append("misclassified")
    return P


def _thin_out(
    picture: Picture, scores: np.ndarray, wrong: np.ndarray, category: np.ndarray | None
) -> None:
    errors = ("every error", wrong)
    if category is None:
        picture.thin_out(errors, ("", picture.data.y * scores < 1))
    elif (category[wrong] == "non-SV").any():  # other rows, as a fit's own errors all have α > 0
        picture.thin_out(errors, ("", category != "non-SV"))
    else:
        support = ("every support vector", category != "non-SV")
        picture.thin_out(("", category == "free"), support, ("", wrong))
    picture.count_undrawn(wrong)


def _explain(
    picture: Picture, fit: Any, shape: Line | Surface, scores: np.ndarray, on: set[str]
) -> None:
    """Note what would puzzle a reader, and take out of `on` what would mislead."""
    ax, data, rows = picture.ax, picture.data, picture.rows
    verdict = _verdict(scores, data.classes)
    flat = not fit.w.any() if hasattr(fit, "w") else getattr(fit, "margin", 0) == np.inf
    if flat:
        why = "there is no line"
        if isinstance(fit, Solution):
            why = f"no {'line' if hasattr(fit, 'w') else 'boundary'} is worth its cost"
        picture.notes.append(symbols(f"w = 0: {why}. Every score is b") + f", so {verdict}.")
    elif isinstance(shape, Surface) and shape.too_fine and getattr(fit, "has_margin", True):
        picture.notes.append("The curves have details that are too fine for this picture.")
    elif "boundary" in on and not _in_view(ax, shape):
        where = f"misses the data: {verdict}" if verdict else "is outside these limits"
        picture.notes.append(f"The boundary {where}.")
    if isinstance(shape, Surface) and shape.cut_short:
        picture.notes.append("The curves end with the data, as some places beyond have no score.")
    if not picture.in_plane or data.X.shape[1] == 1 or ax.get_aspect() == 1 or flat:
        return
    if isinstance(shape, Surface):
        picture.notes.append("Axis scales differ.")
        return
    picture.notes.append("Axis scales differ, so right angles look skewed.")
    on -= {"w"}  # it would seem to lie along the boundary
    if "slack" in on and (data.y * scores < 1)[rows].any() and _looks_parallel(ax, shape):
        picture.notes.append("Slack is left out, as it would seem to run along the boundary.")
        on -= {"slack"}


def _in_view(ax: Axes, shape: Line | Surface, reach: float = 0.0) -> bool:
    return draw.crosses(ax, shape, reach) if isinstance(shape, Line) else shape.crosses(reach)


def _straight(
    picture: Picture, line: Line, P: np.ndarray, scores: np.ndarray, on: set[str]
) -> None:
    ax = picture.ax
    if "boundary" in on:
        draw.boundary(ax, line)
    if "margin" in on:
        draw.band(ax, line)
        draw.boundary(ax, line, level=-1)
        draw.boundary(ax, line, level=1)
    if "w" in on:
        draw.direction(ax, line)
    if "slack" in on:
        draw.shortfalls(ax, line, P, picture.data.y[picture.rows], scores)
        picture.entries.append(("slack", symbols("slack, ξ")) if line is _SCORE else "slack")


def _curved(
    picture: Picture, surface: Surface, P: np.ndarray, scores: np.ndarray, on: set[str]
) -> None:
    ax, y = picture.ax, picture.data.y[picture.rows]
    if "boundary" in on:
        draw.mark(ax, surface.curve(0), "boundary")
    margins = {sign: surface.curve(sign) for sign in (-1, 1) if on & {"margin", "slack"}}
    if "margin" in on:
        surface.shade(-1, 1, gid="band")
        for curve in margins.values():
            draw.mark(ax, curve, "margin")
    if "slack" in on:
        ends = np.full_like(P, np.nan)
        for sign, curve in margins.items():
            short = (y == sign) & (y * scores < 1)
            ends[short] = surface.nearest(curve, P[short])
        drawn = np.isfinite(ends[:, 0])
        draw.slack_segments(ax, P[drawn], ends[drawn], flat=picture.data.X.shape[1] == 1)
        picture.entries.append(("slack", "slack, to own margin"))


def _looks_parallel(ax: Axes, line: Line) -> bool:
    """Whether unequal scales lay a perpendicular within a few degrees of the line itself."""
    half, unit = window.extent(ax)[1], line.w / np.hypot(*line.w)
    return bool(np.hypot(*unit * half) * np.hypot(*unit / half) > 10)


def _verdict(scores: np.ndarray, classes: tuple[Any, Any]) -> str:
    """What is predicted, if that is the same for all points."""
    if scores.min() < 0 <= scores.max():
        return ""
    sign = 1 if scores[0] >= 0 else -1
    verdict = f"every point is predicted {signed(sign)}"
    if tuple(classes) == (-1, 1):
        return verdict
    return f"{verdict} ({style.class_name(classes[sign > 0])})"


def _score_axes(ax: Axes, scores: np.ndarray, y: np.ndarray, label: str) -> np.ndarray:
    """Set the axes up for scores, with a strip per class, and return each point's place."""
    low, high = min(scores.min(), -1.5), max(scores.max(), 1.5)
    room = 0.05 * (high - low)
    ax.set_ylim(-2.1, 2.1)
    window.include(ax, np.array([(low - room, -2.1), (high + room, 2.1)]))
    ax.set_yticks([-1, 1], ["−1", "+1"])
    ax.set_xlabel(f"score, {label}")
    ax.set_ylabel("class (spread out at random)")
    plain(ax.xaxis.label)
    jitter = (np.arange(len(y)) * 0.618034 + 0.5) % 1 - 0.5  # the golden ratio spreads it evenly
    return np.column_stack([scores, y + 1.5 * jitter])


def _offsets(picture: Picture, solution: Solution, shape: Line | Surface) -> None:
    """Shade where the boundary may lie, when more than one b is optimal."""
    low, high = solution.b_interval
    if high > low:
        ax, reach = picture.ax, (high - low) / 2
        shade = partial(draw.band, ax, shape) if isinstance(shape, Line) else shape.shade
        shade(-reach, reach, facecolor=style.GREEN, alpha=0.2, gid="b-interval")
        digits = next((k for k in range(3, 17) if number(low, k) != number(high, k)), 17)
        where = " (green)" if _in_view(ax, shape, reach) else ""
        interval = f"[{number(low, digits)}, {number(high, digits)}]"
        picture.notes.append(symbols(f"Any b in {interval} is optimal{where}."))


def _categories(picture: Picture, category: np.ndarray, P: np.ndarray, hard: bool) -> None:
    for name in ("free",) if hard else ("free", "bounded"):
        picture.single_out(P, category == name, name)
    picture.entries += [("free", "support vector")] if hard else ["free", "bounded"]


def _ties(picture: Picture, solution: Solution, P: np.ndarray) -> None:
    ax, varies = picture.ax, solution.alpha_varies[picture.rows]
    if 0 < varies.sum() <= crowd.CROWD // 2:
        draw.mark(ax, P[varies], gid="ambiguous", **style.tag("?"))
        picture.notes.append("? marks an α that is not unique.")
    elif not solution.alpha_is_unique:
        picture.notes.append("α is not unique. The rings show one choice.")
