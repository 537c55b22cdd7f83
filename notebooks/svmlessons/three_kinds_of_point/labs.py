"""The labs and figures of notebook 08."""

from functools import cache, lru_cache, partial

import ipywidgets as widgets
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from svmlessons.kit import Data, draw, fit_of, number, panels, style
from svmlessons.kit.labs import C_slider, Notes, Plan, Readouts, State, course_lab
from svmlessons.kit.rows import CLEAR_OF_A_RING, row_numbers
from svmlessons.three_kinds_of_point import tours
from svmviz import NotSeparableError, Points, Solution, datasets, plot, soft_margin

_SHOWN = ["boundary", "margin", "slack", "categories", "misclassified"]
_KEYS: list[style.Entry] = [*style.CLASSES, *style.LINES, "free", "bounded"]
_SLACK_KEYS: list[style.Entry] = [*_KEYS, ("slack", "slack"), ("misclassified", "error")]
_TRACK: style.Look = {"color": style.GREEN, "linestyle": ":"}
_NAMES = {"non-SV": "a non-SV", "free": "a free SV", "bounded": "a bounded SV"}
_PLACES = {
    "outside": "outside the band",
    "on margin": "on its margin line",
    "inside": "inside the band, but correct",
    "on boundary": "on the boundary",
    "misclassified": "on the wrong side",
}

JOURNEY_C = 0.5
_BYSTANDERS = [(0, -1), (-1.2, -2), (-1, 1.8), (4, 2), (4, -2), (5.3, 1.2)]
_JOURNEY_LABELS = [-1, -1, -1, -1, 1, 1, 1]
_STOPS = np.arange(-20, 51) / 10


@lru_cache(maxsize=2 * len(_STOPS))
def journey_fit(x: float) -> Solution:
    """The fit with the traveller, row 0, at (x, 0)."""
    return soft_margin([(x, 0), *_BYSTANDERS], _JOURNEY_LABELS, JOURNEY_C)


def _trail(ax: Axes, places: list[float], values: list[float], top: float, name: str) -> None:
    panels.chart(ax, (-2.2, 5.2), (-0.08 * top, top), y=name)
    draw.curve(ax, places, values, gid="trail", color=style.INK)
    draw.mark(ax, (places[-1], values[-1]), "negative", gid="trail")


def _journey_view(axes: list[Axes], traveller: np.ndarray) -> Notes:
    data, alphas, slacks = axes
    x = float(traveller[0])
    fit = journey_fit(x)
    panels.window(data, (-2.6, 6), (-3, 3))
    plot(fit, data, layers=_SHOWN, legend=False)
    draw.mark(data, [(_STOPS[0], 0), (_STOPS[-1], 0)], gid="given-track", **_TRACK)
    draw.mark(data, (x, 0), "spotlight", gid="grip-disc")
    keys = [*_SLACK_KEYS, (style.DISC_KEY, draw.DRAG_ME), (_TRACK, "its track")]
    draw.legend(data, keys, below=True, handle="moving point")

    passed = [*_STOPS[x > _STOPS].tolist(), x]
    fits = [journey_fit(stop) for stop in passed]
    _trail(alphas, passed, [each.alpha[0] for each in fits], 0.6, "its α")
    alphas.set_label("The moving point's α along the track so far.")
    draw.mark(alphas, [(-3, JOURNEY_C), (6, JOURNEY_C)], "margin", gid="given-cap")
    draw.write(alphas, (-2, JOURNEY_C - 0.07), "C", "given-cap")
    _trail(slacks, passed, [each.slack[0] for each in fits], 2.8, "its slack ξ")
    slacks.set_xlabel("the moving point's x₁")
    slacks.set_label("The moving point's slack along the track so far.")

    readouts = {"x₁": x, "α": fit.alpha[0], "μ": fit.mu[0], "y·f": fit.functional_margins[0]}
    readouts |= {"ξ": fit.slack[0], "boundary at x₁": -fit.b / fit.w[0]}
    return readouts, f"The moving point is {_NAMES[fit.category[0]]}, {_PLACES[fit.position[0]]}."


def _on_track(place: np.ndarray, state: State) -> tuple[float, float]:
    return float(np.clip(place[0], _STOPS[0], _STOPS[-1]).round(1)), 0.0


@course_lab
def journey() -> Plan:
    """Walk one point from deep in its own class to deep in the other."""
    for stop in _STOPS.tolist():  # solved now, so that a fast first drag does not stall
        journey_fit(stop)
    return Plan(
        _journey_view,
        traveller=Points(
            [-1.5, 0], name="moving point", snap=0.1, constrain=_on_track, body="grip-disc"
        ),
        panels="AAABB;AAACC",
        tour=tours.JOURNEY,
    )


def clouds() -> Data:
    negative = [(-3, -1), (-2.4, 1.2), (-2, -2.4), (-1.9, -0.2), (-0.4, -1.6), (0.6, 0.2)]
    positive = [(-0.2, 1.2), (1.6, -0.6), (0.8, 2.2), (1.8, 1), (3, 0), (2.8, 2.2)]
    return np.array(negative + positive), np.repeat([-1, 1], 6)


_CHAINS = {
    "non-SV": "α = 0  ⇒  μ = C  ⇒  ξ = 0  ⇒  y·f ≥ 1",
    "free": "0 < α < C  ⇒  μ > 0  ⇒  ξ = 0, and α > 0  ⇒  y·f = 1",
    "bounded": "α = C  ⇒  y·f = 1 − ξ ≤ 1",
}


_PROBE = np.array([-3.2, -2.0])


def _read_out(X: np.ndarray, probe: np.ndarray) -> tuple[np.ndarray, int | None]:
    """The rows to report, and the one that the green square picks.

    Every point that has been moved is reported. The square picks the point nearest to it, unless
    it lies untouched while other points move.
    """
    opening = clouds()[0]
    chosen = (opening != X).any(axis=1) if X.shape == opening.shape else np.zeros(len(X), bool)
    if chosen.any() and np.array_equal(probe, _PROBE):
        return np.flatnonzero(chosen), None
    nearest = int(np.argmin(np.hypot(*(X - probe).T)))
    chosen[nearest] = True
    return np.flatnonzero(chosen), nearest


def _roles_of(fit: Solution, rows: np.ndarray) -> tuple[Readouts, str]:
    """The readouts and the sentence for these rows."""
    if len(rows) > 1:
        names = f"rows {', '.join(map(str, rows))}: α"
        values = {names: fit.alpha[rows].round(3), "y·f": fit.functional_margins[rows].round(2)}
        return values, f"In that order, they are: {', '.join(fit.category[rows])}."
    row = rows[0]
    kind = fit.category[row]
    values = {f"row {row}: α": fit.alpha[row], "y·f": fit.functional_margins[row]}
    return values, f"Row {row} is {_NAMES[kind]}, {_PLACES[fit.position[row]]}:  {_CHAINS[kind]}."


def _roles_view(
    axes: list[Axes], X: np.ndarray, y: np.ndarray, probe: np.ndarray, C: float
) -> Notes:
    data, ax = axes
    fit = fit_of(X, y, C)
    rows, picked = _read_out(X, probe)
    panels.window(data, (-3.8, 3.8), (-3.2, 3.2))
    plot(fit, data, layers=_SHOWN, legend=False)
    draw.mark(data, X[rows], "spotlight", gid="grip-disc")
    if picked is not None:
        draw.mark(data, [probe, X[picked]], "hand", linewidth=1, gid="grip-lead")
    draw.mark(data, probe, "grip")
    draw.legend(
        data, [*_SLACK_KEYS, "grip", (style.DISC_KEY, "read out")], below=True, handle="pointer"
    )

    low, high = -3, 5
    about = "α over C against y·f for each point, and a step that drops at y·f = 1."
    panels.chart(ax, (low - 0.3, high + 0.3), (-0.12, 1.22), about, x="y·f", y="α / C")
    ax.set_xticks(range(low, high + 1))
    step = [(low - 1, 1), (1, 1), (1, 0), (high + 1, 0)]
    draw.mark(ax, step, "hull", gid="given-step", linewidth=5)
    draw.box(ax, (low - 1, 0), (-1, 2), facecolor=style.PINK, alpha=0.08, gid="given-wrong")
    draw.write(ax, (-0.2, 0.5), "wrong\nside", "given-name", ha="right")
    draw.write(ax, (-1, 1.13), "bounded", "given-name", ha="center")
    draw.write(ax, (1.5, 0.5), "free", "given-name")
    draw.write(ax, (3.4, 0.12), "non-SV", "given-name", ha="center")
    places = np.column_stack([fit.functional_margins, fit.alpha / C])
    beyond = {"<": places[:, 0] < low, ">": places[:, 0] > high}
    within = ~beyond["<"] & ~beyond[">"]
    places[:, 0] = places[:, 0].clip(low, high)
    draw.by_class(ax, places[within], y[within], "role")
    for marker, outside in beyond.items():
        draw.mark(ax, places[outside], "negative", marker=marker, color=style.GREY, gid="role")
    draw.mark(ax, places[rows], "spotlight", gid="role-disc")
    panels.title(ax, "Each point's α and y·f")

    counts = {name: int((fit.category == name).sum()) for name in _NAMES}
    values, sentence = _roles_of(fit, rows)
    table = pd.DataFrame({"α": fit.alpha, "y·f": fit.functional_margins, "kind": fit.category})
    return counts | values, sentence, table


@course_lab
def roles() -> Plan:
    """Every point's α against its y·f."""
    X, y = clouds()
    return Plan(
        _roles_view,
        X=Points(X),
        y=y,
        probe=Points(_PROBE, name="green square"),
        C=C_slider(1),
        panels=(1.15, 1),
        tour=tours.ROLES,
    )


def same_w(a: Solution, b: Solution) -> bool:
    return bool(np.allclose(a.w, b.w, rtol=1e-7, atol=1e-9))


def same_b(a: Solution, b: Solution) -> bool:
    return bool(np.allclose(a.b_interval, b.b_interval, rtol=1e-7, atol=1e-9))


def _offsets(fit: Solution) -> str:
    low, high = fit.b_interval
    return number(low) if low == high else f"[{number(low)}, {number(high)}]"


_OLD: style.Look = {"color": style.PINK, "linewidth": 6, "alpha": 0.45, "zorder": 2}
_GONE = style.look("free", markersize=5, markeredgewidth=0.5)


def _prune_view(axes: list[Axes], X: np.ndarray, y: np.ndarray, gone: tuple, C: float) -> Notes:
    whole = fit_of(X, y, C)
    kept = ~np.isin(np.arange(len(y)), gone)
    for ax in axes:
        panels.window(ax, (-4.6, 4.6), (-3.2, 3.2))
    left, right = axes
    shown = ["boundary", "margin", "categories"]
    plot(whole, left, layers=shown, legend=False, title=f"All {len(y)} points")
    draw.legend(left, [*_KEYS, (_GONE, "deleted"), (_OLD, "first line")], below=True)
    heading = f"Fitted again, on {kept.sum()} of them"
    readouts = {"w": whole.w, "b": _offsets(whole)}
    if len(set(y[kept])) < 2:
        draw.frame(right, X)
        panels.title(right, heading)
        return readouts, "That leaves fewer than two classes to fit. Press “Put all back”."
    part = fit_of(X[kept], y[kept], C)
    plot(part, right, layers=shown, legend=False, title=heading)
    draw.boundary(right, whole.line, gid="old-boundary", **_OLD)
    draw.mark(right, X[~kept], gid="point-gone", **_GONE)

    readouts |= {"new w": part.w, "new b": _offsets(part)}
    if kept.all():
        sentence = "Nothing is deleted yet."
    elif not same_w(whole, part):
        sentence = "w has changed: a deleted point was holding it."
    elif same_b(whole, part):
        sentence = "The same w and the same b: the deleted points were not needed."
    else:
        sentence = "The same w, but not the same optimal b: a deleted point was limiting b."
    return readouts, sentence


def _delete(kind: str, state: State) -> State:
    fit = fit_of(state["X"], state["y"], state["C"])
    return {"gone": tuple(np.flatnonzero(fit.category == kind).tolist())}


@course_lab
def prune() -> Plan:
    """Delete one kind of point, and fit again."""
    X, y = clouds()
    in_a_row = {"X": [(-1, 0), (1, 0), (4, 0)], "y": np.array([-1, 1, 1]), "C": 0.1}
    return Plan(
        _prune_view,
        X=Points(X),
        y=y,
        gone=(),
        C=C_slider(1),
        panels=2,
        presets={"Two clouds": {}, "Three in a row": in_a_row},
        buttons={
            "Delete non-SVs": partial(_delete, "non-SV"),
            "Delete bounded": partial(_delete, "bounded"),
            "Put all back": lambda state: {"gone": ()},
        },
        tour=tours.PRUNE,
    )


def shared_alpha(fit: Solution, share: float) -> np.ndarray:
    """An optimal α of a hard margin. As `share` goes from 0 to 1 it crosses the set of them."""
    if fit.alpha_is_unique:
        return fit.alpha
    first, last = _extreme_alphas(fit)
    return ((1 - share) * first + share * last).round(9) + 0.0


@lru_cache(maxsize=8)
def _extreme_alphas(fit: Solution) -> list[np.ndarray]:
    from scipy.optimize import linprog  # only here, as it is slow to load

    low, high = fit.alpha_range()
    loose = np.eye(len(low))[np.argmax(high - low > 1e-9)]
    stationarity = {"A_eq": np.vstack([fit.X.T * fit.y, fit.y]), "b_eq": [*fit.w, 0]}
    bounds = [(0, None if on else 0) for on in fit.position == "on margin"]
    return [linprog(sign * loose, bounds=bounds, **stationarity).x for sign in (1, -1)]


def _touch_view(axes: list[Axes], X: np.ndarray, y: np.ndarray, share: float) -> Notes:
    data, ax = axes
    rows = np.arange(len(y))
    panels.window(data, (-2.7, 2.7), (-1.9, 2.9))
    panels.chart(
        ax, (-0.6, len(y) - 0.4), (0, 1.15), x="row", y="share of its class's α", xticks=rows
    )
    draw.legend(data, [*style.CLASSES, *style.LINES, ("free", "α > 0")], below=True)
    try:
        fit = fit_of(X, y)
    except NotSeparableError as error:
        plot(error, data, legend=False)
        return "No line separates these classes: the star is in both convex hulls. Press Undo."
    alpha = shared_alpha(fit, share)
    plot(fit, data, layers=["boundary", "margin"], legend=False)
    draw.mark(data, X[alpha > 0], "free")
    row_numbers(data, X, CLEAR_OF_A_RING)
    for row, height in enumerate(2 * alpha / alpha.sum()):
        colour = style.CLASS_COLOURS[y[row]]
        draw.box(ax, (row - 0.3, row + 0.3), (0, height), facecolor=colour, alpha=1, gid="alpha")
        draw.write(ax, (row, height + 0.06), f"α={number(alpha[row], 2)}", "alpha", ha="center")
    ax.set_label(f"A bar for each multiplier: {number(alpha)}.")

    touching = fit.position == "on margin"
    idle = ", ".join(f"row {row}" for row in rows[touching & (alpha == 0)])
    readouts = {"on a margin line": int(touching.sum()), "support vectors": int((alpha > 0).sum())}
    readouts |= {"Σ α y x": ((alpha * y) @ X).round(6)}
    choice = "No other α is optimal, so the slider does nothing."
    if not fit.alpha_is_unique:
        choice = "Many α are optimal: the slider moves among them."
    if idle:
        return readouts, f"On a margin line, with α = 0: {idle}. {choice}"
    return readouts, choice


@course_lab
def touch() -> Plan:
    """Points that touch a margin line, and may or may not push on it."""
    toys = {"Row 2 at (1, 2)": datasets.toy("idle"), "Square": datasets.toy("square")}
    return Plan(
        _touch_view,
        X=Points([(-1, 0), (1, 0), (2, 2)], snap=0.5),
        y=np.array([-1, 1, 1]),
        share=widgets.FloatSlider(0.5, min=0, max=1, step=0.05, description="choice of α"),
        panels=(1.15, 1),
        presets={name: {"X": X, "y": y} for name, (X, y) in toys.items()},
        tour=tours.TOUCH,
    )


@cache
def crowd() -> Solution:
    """The fit that the student is asked to keep with as few points as possible."""
    negative = [(-3, 1), (-1, 3), (-2, -1), (0.5, -0.5)]
    positive = [(1, 2), (1, 1), (1, -1), (3, 0)]
    return soft_margin(negative + positive, np.repeat([-1, 1], 4), 1)


def crowd_figure() -> None:
    """That fit with its rows numbered, and without the rings that would name each kind."""
    (ax,) = panels.still(1, (7, 3.6))
    panels.window(ax, (-3.6, 3.6), (-1.7, 3.5))
    ax.grid(alpha=0.25)
    plot(crowd(), ax, layers=["boundary", "margin"])
    row_numbers(ax, crowd().X, CLEAR_OF_A_RING)
