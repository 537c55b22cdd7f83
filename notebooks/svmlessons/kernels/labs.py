"""The labs of notebook 11."""

from collections.abc import Callable
from functools import cache

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes

from svmlessons.kernels import examples, tours
from svmlessons.kit import draw, errors, fit_of, number, panels, style
from svmlessons.kit.labs import C_slider, Notes, Plan, course_lab
from svmlessons.kit.lifting import ring
from svmviz import Points, Solution, kernels, plot

_KINDS: list[style.Entry] = ["free", "bounded"]


def _draw_fit(ax: Axes, fit: Solution, half: tuple[float, float], *layers: str) -> None:
    panels.window(ax, (-half[0], half[0]), (-half[1], half[1]))
    plot(fit, ax, layers=["boundary", "margin", "misclassified", *layers], legend=False, title="")


def _polynomial_view(
    axes: list[Axes], X: np.ndarray, y: np.ndarray, degree: int, C: float
) -> Notes:
    plane, bars = axes
    fit = fit_of(X, y, C, kernels.polynomial(degree))
    _draw_fit(plane, fit, (2.4, 2.4), "categories")
    w = (fit.alpha * fit.y) @ examples.features(X, degree)
    w[abs(w) < 1e-9] = 0
    reach = panels.doubled(1.5, abs(w).max())
    panels.chart(bars, (-reach, reach), (9.6, -0.6), "The weight of each feature.", x="weight in w")
    bars.set_yticks(range(10), examples.NAMES)
    draw.mark(bars, [(0, -1), (0, 10)], "given-zero")
    outlines = [draw.rectangle((0, size), (k - 0.35, k + 0.35)) for k, size in enumerate(w)]
    draw.patches(bars, outlines, [(style.GREEN, 0.9)], gid="weights")
    draw.box(bars, (-reach, reach), (len(w) - 0.5, 9.6), gid="given-absent")
    if len(w) < 10:
        middle = (0, len(w) / 2 + 4.5)
        draw.write(bars, middle, "not in this kernel", "given-absent", ha="center")
    draw.legend(plane, [*style.CLASSES, *style.LINES, *_KINDS, "misclassified"], below=True)
    values = {"features": len(w), "errors": errors(fit, X, y), "margin": fit.margin}
    return values | {"1/‖w‖ of the bars": 1 / np.sqrt(w @ w) if w.any() else np.inf}


@course_lab
def polynomial() -> Plan:
    """A fit with a polynomial kernel, beside the weights of the features that it never builds."""
    X, y = examples.wave()
    others = {"A ring": ring(), "Four corners": examples.corners()}
    presets = {name: {"X": X, "y": y, "degree": 2} for name, (X, y) in others.items()}
    return Plan(
        _polynomial_view,
        X=Points(X, labels="y"),
        y=y,
        degree=widgets.IntSlider(1, min=1, max=3),
        C=C_slider(10, low=-1),
        presets={"A wave": {}, **presets},
        panels=(1.5, 1),
        tour=tours.POLYNOMIAL,
    )


_AXIS = np.linspace(-6, 6, 241)
_BUMPS: dict[int, style.Look] = {
    sign: {"color": colour, "linewidth": 1.3} for sign, colour in style.CLASS_COLOURS.items()
}
_SCORE = style.look("boundary", linewidth=2.2)
_OFFSET: style.Look = {"color": style.GREEN, "linestyle": ":", "linewidth": 1.6}


def _bumps_view(ax: Axes, X: np.ndarray, y: np.ndarray, gamma: float, total: bool) -> Notes:
    kernel = kernels.rbf(gamma)
    fit = fit_of(X, y, 3, kernel)
    about = "A bump on each support vector, and the score that they add up to."
    panels.chart(ax, (-6, 6), (-3.4, 3.4), about, x="x", y="score", yticks=range(-3, 4))
    draw.box(ax, (-6, 6), (-1, 1), gid="given-band")
    draw.mark(ax, [(-6, 0), (6, 0)], "given-zero")
    axis = np.union1d(_AXIS, X)  # so that each bump reaches its top
    heights = (fit.alpha * fit.y)[:, None] * kernel(X, axis[:, None])
    for sign, look in _BUMPS.items():
        own = heights[(fit.y == sign) & (fit.alpha > 0)]
        pieces = [np.column_stack([[*axis, np.nan], [*bump, np.nan]]) for bump in own]
        draw.mark(ax, np.vstack(pieces), gid="bumps", **look)
    if total:
        draw.mark(ax, [(-6, fit.b), (6, fit.b)], gid="offset", **_OFFSET)
        draw.curve(ax, axis, heights.sum(axis=0) + fit.b, gid="score", **_SCORE)
    draw.points(ax, X, y)
    for kind in ("free", "bounded"):
        draw.mark(ax, [(x, 0) for x in X[fit.category == kind, 0]], kind)
    curves: list[style.Entry] = [(_BUMPS[-1], "bump, y = −1"), (_BUMPS[1], "bump, y = +1")]
    curves += [(_OFFSET, "b"), (_SCORE, "f = bumps + b")]
    draw.legend(ax, [*style.CLASSES, *_KINDS, *curves])
    values = {"support vectors": len(fit.support), "b": fit.b, "errors": errors(fit, X, y)}
    return values, "A bump's height is its α, and C = 3. The grey band is −1 ≤ f ≤ 1."


@course_lab
def bumps() -> Plan:
    """The RBF kernel on a number line: one bump for each support vector, and their sum."""
    X = np.array([-3.6, -2.9, -2.2, -0.6, 0.1, 0.8, 2.4, 3.0, 3.7])[:, None]
    return Plan(
        _bumps_view,
        X=Points(X, labels="y"),
        y=np.repeat([-1, 1, -1], 3),
        gamma=widgets.FloatLogSlider(10**-0.6, min=-1.5, max=1.5, step=0.1, description="γ"),
        total=widgets.Checkbox(False, description="add them up"),
        tour=tours.BUMPS,
    )


TRAINING, VALIDATION = examples.moons(50, 4), examples.moons(500, 1)
_DECADES = np.arange(-6, 9) / 4


def error_rates(fit: Solution) -> list[float]:
    """In per cent, on the training points and on the validation points."""
    return [100 * errors(fit, X, y) / len(y) for X, y in (TRAINING, VALIDATION)]


@cache
def _curves(C: float) -> np.ndarray:
    return np.array([error_rates(fit_of(*TRAINING, C, kernels.rbf(10**k))) for k in _DECADES]).T


def _islands_view(axes: list[Axes], gamma: float, C: float, validate: bool) -> Notes:
    plane, chart = axes
    fit = fit_of(*TRAINING, C, kernels.rbf(gamma))
    _draw_fit(plane, fit, (2.9, 2.1))
    panels.chart(chart, (-1.65, 2.15), (-1.5, 45), "Errors against γ.", x="γ", y="errors (%)")
    chart.set_xticks(range(-1, 3), ["0.1", "1", "10", "100"])
    draw.mark(chart, [(np.log10(gamma), -2), (np.log10(gamma), 45)], "given-cursor")
    trained, validated = error_rates(fit)
    draw.curve(chart, _DECADES, _curves(C)[0], "training")
    values = {"support vectors": len(fit.support), "training errors": f"{number(trained)}%"}
    if validate:
        draw.curve(chart, _DECADES, _curves(C)[1], "validation")
        values["validation errors"] = f"{number(validated)}%"
    keys: list[style.Entry] = [("training", "training"), ("validation", "validation")]
    keys += [("given-cursor", "this γ"), "misclassified"]
    draw.legend(plane, [*style.CLASSES, *style.LINES, *keys], below=True)
    return values


@course_lab
def islands() -> Plan:
    """γ and C, from a boundary that is nearly straight to an island round each point."""
    return Plan(
        _islands_view,
        gamma=widgets.FloatLogSlider(10**-1.5, min=-1.5, max=2, step=0.25, description="γ"),
        C=widgets.SelectionSlider(options=[1, 10, 100, 1000], value=10),
        validate=widgets.Checkbox(False, description="show validation"),
        panels=(1.5, 1),
        tour=tours.ISLANDS,
    )


SIMILARITIES: dict[str, Callable[[np.ndarray, np.ndarray], np.ndarray]] = {
    "RBF, γ = 1": lambda x, z: np.exp(-((x - z) ** 2)),
    "1 if near, else 0": lambda x, z: 1.0 * (abs(x - z) <= 1),
    "tanh(xz + 1)": lambda x, z: np.tanh(x * z + 1),
}
_NAMES = ["Q", "R", "S"]


def _similarity_view(axes: list[Axes], X: np.ndarray, similarity: str) -> Notes:
    line, table, bars = axes
    x = X[:, 0]
    K = SIMILARITIES[similarity](x[:, None], x)
    panels.chart(line, (-2.5, 2.5), (-0.6, 1.2), "Three points on a line.", x="x", yticks=[])
    draw.mark(line, [(-3, 0), (3, 0)], "given-zero")
    draw.curve(line, x, np.zeros(3), "grip")
    panels.chart(table, (-0.5, 2.5), (2.5, -0.5), "The matrix K.")
    table.set_xticks(range(3), _NAMES)
    table.set_yticks(range(3), _NAMES)
    panels.title(table, "K")
    draw.matrix(table, [(style.GREY, 0.05 + 0.35 * abs(k)) for k in K.flat], 3, "given-entries")
    for i, j in np.ndindex(3, 3):
        draw.letter(table, (j, i), number(K[i, j].round(2)), "given-entries")
    for name, place in zip(_NAMES, x, strict=True):
        draw.letter(line, (place, 0.7), name)
    sizes, directions = np.linalg.eigh(K)
    sizes[abs(sizes) < 1e-12] = 0
    panels.chart(bars, (-0.6, 2.6), (-2, 3.2), "The eigenvalues of K.", xticks=[])
    panels.title(bars, "eigenvalues of K")
    draw.mark(bars, [(-1, 0), (3, 0)], "given-zero")
    outlines = [draw.rectangle((k - 0.3, k + 0.3), (0, size)) for k, size in enumerate(sizes)]
    fills = [(style.PINK if size < 0 else style.GREY, 0.9) for size in sizes]
    draw.patches(bars, outlines, fills, gid="eigenvalues")
    draw.legend(bars, ["grip", (style.swatch(style.PINK), "below 0")], handle="point")
    values = {"least eigenvalue": sizes[0]}
    if sizes[0] >= 0:
        return values, "On these three points, no c makes cᵀKc negative."
    c = number((directions[:, 0] * np.sign(directions[0, 0] or 1)).round(2))
    return values, f"Not a kernel: c = {c} gives cᵀKc < 0, which cannot be a squared length."


@course_lab
def similarity() -> Plan:
    """Three points, the matrix of their similarities, and its eigenvalues."""
    return Plan(
        _similarity_view,
        X=Points(np.array([[-1.6], [0], [1.6]])),
        similarity=widgets.Dropdown(options=list(SIMILARITIES)),
        panels="AA;BC;BC;BC",
        tour=tours.SIMILARITY,
    )
