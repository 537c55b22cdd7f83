"""The labs of notebook 06."""

from functools import lru_cache

import ipywidgets as widgets
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from svmlessons.kit import draw, errors, number, panels, style
from svmlessons.kit.labs import C_slider, Notes, Plan, Readouts, State, course_lab
from svmlessons.kit.rows import clear_of, row_numbers
from svmlessons.what_c_does import events, tours
from svmlessons.what_c_does.sweeps import fit_at, split, split_errors, split_fit, stops
from svmviz import Solution, datasets, plot, soft_margin

MYSTERY_PRICES = (10, 0.02, 0.3)
FIRST_GUESS = 0.01  # where the validation lab opens

_INK: style.Look = {"color": style.INK, "linewidth": 1.8}
_PINK: style.Look = {"color": style.PINK, "linewidth": 1.8}
_DOTTED: style.Look = {"color": style.GREY, "linewidth": 1.0, "linestyle": ":"}
_NOW: style.Look = {"marker": "o", "color": style.GREEN, "markersize": 7, "zorder": 6}
_LEVEL: style.Look = {"color": style.GREEN, "linewidth": 1.3, "linestyle": "--"}
# Counts jump between the slider's stops, so they are drawn as dots with no line through them.
_DOTS: style.Look = {"color": style.INK, "linestyle": "none", "marker": "o", "markersize": 3.5}
_BEST_FITS: style.Look = {**_DOTS, "color": style.GREY, "linestyle": "-", "linewidth": 0.8}
_SQUARES: style.Look = {**_DOTS, "color": style.PINK, "marker": "s", "markerfacecolor": "none"}


def _presets(*names: str, **more: float) -> dict[str, dict[str, object]]:
    return {name: {"data": name, **more} for name in names}


def _round_ticks(ax: Axes) -> None:
    """Short labels, which keep their room when an equal-scale panel is widened."""
    ax.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))


def _one_line(ax: Axes, fit: Solution, *layers: str) -> None:
    """The fit, without the interval of optimal b that `plot` shades: that is taught later."""
    plot(fit, ax, layers=layers, legend=False)
    draw.boundary(ax, fit.line)


def _trade_off_view(axes: list[Axes], data: str, C: float) -> Notes:
    plane, costs = axes
    fit = fit_at(data, C)
    _one_line(plane, fit, "margin", "slack")
    _round_ticks(plane)
    best_fits = [fit_at(data, stop) for stop in stops()]
    curve = np.array([(each.squared_norm / 2, each.slack.sum()) for each in best_fits])
    right, top = curve.max(axis=0) * 1.08
    about = "The best fit for each C, by its penalty and its total slack"
    across, up = (-0.03 * right, right), (-0.03 * top, top)
    panels.chart(costs, across, up, about, x="penalty, ½‖w‖²", y="total slack, Σξ")
    penalty, slack = fit.squared_norm / 2, fit.slack.sum()
    draw.mark(costs, curve, gid="bargains", **_BEST_FITS)
    ends = np.array([0, min(right, fit.objective)])
    draw.curve(costs, ends, (fit.objective - ends) / C, gid="level", **_LEVEL)
    draw.mark(costs, (penalty, slack), gid="now", **_NOW)
    entries: list[style.Entry] = [*style.LINES, ("slack", "slack"), (_BEST_FITS, "best fits")]
    entries += [(_LEVEL, "equal cost"), (_NOW | {"linestyle": "none"}, "this fit")]
    draw.legend(plane, [*style.class_entries(fit.classes), *entries], below=True)
    values = {"λ": 1 / (2 * C), "band width": 2 * fit.margin, "½‖w‖²": penalty, "Σξ": slack}
    return values, f"Points with slack: {int((fit.slack > 0).sum())} of {len(fit.y)}."


@course_lab
def trade_off() -> Plan:
    """The fit, beside its place on the curve of slack against penalty."""
    return Plan(
        _trade_off_view,
        panels=[1.3, 1],
        data="Two clouds",
        C=C_slider(0.1),
        presets=_presets("Two clouds", "Penguins: Adelie, Chinstrap", "Penguins: Adelie, Gentoo"),
        tour=tours.TRADE_OFF,
    )


def three_fits() -> None:
    """One data set at three values of C, which are not shown."""
    X, y = datasets.blobs(30, gap=2.5, seed=1)
    axes = panels.still(3, (8, 3), sharey=True)
    for ax, title, C in zip(axes, ("first", "second", "third"), MYSTERY_PRICES, strict=True):
        plot(soft_margin(X, y, C), ax, layers=("boundary", "margin"), legend=False, title=title)
        ax.label_outer()


def _lanes(ax: Axes, fits: list[Solution], now: Solution, most: float | None) -> None:
    """A lane for each point's α, from 0 up to `most`, or up to C if that is None."""
    n = len(now.y)
    Cs = np.log10([fit.C for fit in fits])
    full = "C" if most is None else number(most)
    panels.against_C(ax, f"point (a full lane is α = {full})", now.C, n)
    floors = np.arange(n)[::-1]
    height = 0.8
    ax.set_ylim(-0.1, n - 0.05)
    ax.set_yticks(floors + height / 2, map(str, range(n)))
    tops = floors + height * np.array([fit.alpha / (most or fit.C) for fit in fits])
    lanes = [draw.rectangle((-2, 2), (floor, floor + height)) for floor in floors]
    draw.patches(ax, lanes, [(style.GREY, 0.13)], gid="given-lane")
    outlines = [
        np.column_stack([[Cs[0], *Cs, Cs[-1]], [floor, *top, floor]])
        for floor, top in zip(floors, tops.T, strict=True)
    ]
    draw.patches(ax, outlines, [(style.CLASS_COLOURS[y], 0.55) for y in now.y], gid="alpha-fill")
    across = np.tile([*Cs, np.nan], n)  # a NaN lifts the pen between two lanes
    up = np.ravel([[*top, np.nan] for top in tops.T])
    draw.curve(ax, across, up, color=style.INK, linewidth=1.1, gid="alpha")


def _path_so_far(data: str, C: float, whole: bool) -> list[Solution]:
    earlier = (fit for fit in events.path(data) if whole or fit.C < C)
    return sorted([fit_at(data, C), *earlier], key=lambda fit: fit.C)


def _draw_path(axes: list[Axes], data: str, C: float, whole: bool, *rings: str) -> Readouts:
    """The fit, with these kinds of ring, and ‖w‖ and Σξ against C. Returns the readouts."""
    plane, norms, slacks = axes[:3]
    fit = fit_at(data, C)
    panels.window(plane, (-1.9, fit.X[:, 0].max() + 0.6), (-2, 2))
    layers = ["margin", "slack", "categories"] if rings else ["margin", "slack"]
    _one_line(plane, fit, *layers)
    on_its_line = fit.X + np.outer(fit.slack * fit.y, fit.w * fit.margin**2)
    row_numbers(plane, fit.X, clear_of(fit.X, fit.line, on_its_line, reach=0.55))
    keys: list[style.Entry] = [(_DOTTED, "event"), (_NOW | style.LOOKS["given-cursor"], "this C")]
    draw.legend(
        plane, [*style.CLASSES, *style.LINES, ("slack", "slack"), *rings, *keys], below=True
    )

    fits = _path_so_far(data, C, whole)
    powers = np.log10([each.C for each in fits])
    panels.against_C(norms, "‖w‖", C, 1 / events.path(data)[-1].margin)
    norms.set_xlabel("")
    draw.curve(norms, powers, [1 / each.margin for each in fits], gid="norm", **_INK)
    draw.mark(norms, (np.log10(C), 1 / fit.margin), gid="now", **_NOW)
    panels.against_C(slacks, "Σξ", C, events.path(data)[0].slack.sum())
    draw.curve(slacks, powers, [each.slack.sum() for each in fits], gid="total-slack", **_PINK)
    draw.mark(slacks, (np.log10(C), fit.slack.sum()), gid="now", **_NOW)
    Cs = events.events(data)
    seen = np.log10(Cs[events.reached(Cs, fits[-1].C)])
    for ax in axes[1:]:
        feet, heads = (np.column_stack([seen, np.full(len(seen), end)]) for end in ax.get_ylim())
        draw.segments(ax, feet, heads, gid="events", **_DOTTED)
    return {"w": fit.w, "b": fit.b, "‖w‖": 1 / fit.margin, "Σξ": fit.slack.sum()}


def _path_controls(C: float) -> State:
    return {
        "data": "Six points",
        "C": C_slider(C),
        "whole": widgets.Checkbox(False, description="whole path"),
        "presets": _presets("Six points", "Overlap", "Intruder", C=0.01),
        "buttons": {"Previous event": events.previous_event, "Next event": events.next_event},
    }


def _slack_table(fit: Solution, **more: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame({"y·f": fit.functional_margins, "ξ": fit.slack, **more})


def _path_view(axes: list[Axes], data: str, C: float, whole: bool) -> Notes:
    fit = fit_at(data, C)
    return _draw_path(axes, data, C, whole), events.describe(data, fit), _slack_table(fit)


@course_lab
def path() -> Plan:
    """‖w‖ and the total slack against C, with buttons that step from event to event."""
    return Plan(_path_view, panels="AB;AC", tour=tours.PATH, **_path_controls(0.05))


def _exact_path_view(axes: list[Axes], data: str, C: float, whole: bool, share: bool) -> Notes:
    fit = fit_at(data, C)
    most = None if share else events.path(data)[-1].alpha.max()
    _lanes(axes[3], _path_so_far(data, C, whole), fit, most)
    values = _draw_path(axes, data, C, whole, "free", "bounded")
    table = _slack_table(fit, α=fit.alpha, category=fit.category)
    return values | {"largest α": fit.alpha.max()}, events.describe(data, fit), table


@course_lab
def exact_path() -> Plan:
    """`path`, with each point's α against C too: for a reader who has met the dual."""
    return Plan(
        _exact_path_view,
        panels="AAAABBBDDD;AAAACCCDDD",
        **_path_controls(1),
        share=widgets.Checkbox(True, description="α as a share of C"),
        tour=tours.EXACT_PATH,
    )


@lru_cache(maxsize=512)
def _counts(data: str, C: float) -> tuple[int, int]:
    fit = fit_at(data, C)
    return errors(fit, fit.X, fit.y), len(fit.support)


def _remark(fit: Solution) -> str:
    low, high = fit.b_interval
    predicted, counts = np.unique(fit.predict(fit.X), return_counts=True)
    if not fit.w.any():
        return "w = 0: every line has a larger objective than no line."
    if len(counts) == 1:
        return f"Every point is predicted to be {'+1' if predicted[0] > 0 else '−1'}."
    if low < high:
        return f"Every b from {number(low)} to {number(high)} is optimal. The middle one is drawn."
    return "There is one best w, and one best b."


def _counts_view(axes: list[Axes], data: str, C: float, whole: bool) -> Notes:
    plane, tally = axes
    fit = fit_at(data, C)
    if len(fit.y) <= 4:  # room for a wide band, and for the note about b
        panels.window(plane, (-2.9, 2.9), (-2, 2))
    plot(fit, plane, layers=("boundary", "margin", "misclassified"), legend=False)
    draw.mark(plane, fit.X[fit.support], "free")
    _round_ticks(plane)
    Cs = [C, *(stop for stop in stops() if whole or stop < C)]
    counts = np.array([_counts(data, each) for each in Cs])
    n = len(fit.y)
    panels.against_C(tally, "points", C, n)
    tally.set_yticks(range(0, n + 1, 1 + n // 7))
    draw.curve(tally, np.log10(Cs), counts[:, 0], gid="errors", **_SQUARES)
    draw.curve(tally, np.log10(Cs), counts[:, 1], gid="support-count", **_DOTS)
    entries: list[style.Entry] = [*style.LINES, ("free", "SV"), ("misclassified", "error")]
    entries += [(_SQUARES, "error count"), (_DOTS, "SV count"), "given-cursor"]
    draw.legend(plane, [*style.CLASSES, *entries], below=True)
    wrong, support = _counts(data, C)
    values = {"errors": wrong, "support vectors": support, "Σξ": fit.slack.sum()}
    return values | {"‖w‖": 1 / fit.margin}, _remark(fit), _slack_table(fit)


@course_lab
def counts() -> Plan:
    """The counts of errors and of support vectors against C, on data that surprises."""
    presets = _presets("Twelve points", "Ten points", "Few against many", "Pair", "XOR")
    presets["Few against many"]["C"] = 0.01
    presets["Pair"]["C"] = 0.25
    return Plan(
        _counts_view,
        panels=[1.3, 1],
        data="Twelve points",
        C=C_slider(0.1),
        whole=widgets.Checkbox(False, description="whole path"),
        presets=presets,
        tour=tours.COUNTS,
    )


def _validation_view(axes: list[Axes], C: float, units: str, validate: bool) -> Notes:
    plane, rates = axes
    (X, y), (X_valid, y_valid) = split(units)
    fit, trained, validated = split_fit(units, C)
    powers = np.log10(stops(3))
    counts = split_errors(units)
    draw.frame(plane, np.vstack([X, X_valid]))
    _one_line(plane, fit, "margin")
    _round_ticks(plane)
    panels.against_C(rates, "errors (%)", C, 35, decades=3)
    draw.curve(rates, powers, 100 * counts[0] / len(y), gid="training", **_DOTS)
    values = {"training errors": f"{trained} of {len(y)}"}
    sentence = "The validation penguins are out of sight."
    if validate:
        signs = np.where(y_valid == fit.classes[1], 1, -1)
        draw.by_class(
            plane, X_valid.to_numpy(), signs, "points-validation", markersize=4, alpha=0.5
        )
        draw.curve(rates, powers, 100 * counts[1] / len(y_valid), gid="validation", **_SQUARES)
        values["validation errors"] = f"{validated} of {len(y_valid)}"
        sentence = "The small, faint marks are the validation penguins. The fit never saw them."
    entries: list[style.Entry] = [(_DOTS, "training"), (_SQUARES, "validation"), "given-cursor"]
    draw.legend(plane, [*style.class_entries(fit.classes), *style.LINES, *entries], below=True)
    return values | {"band width": f"{number(2 * fit.margin)} {units}"}, sentence


@course_lab
def validation() -> Plan:
    """Training and validation errors against C, for penguins measured in two units."""
    return Plan(
        _validation_view,
        panels=[1.3, 1],
        C=C_slider(FIRST_GUESS, low=-3, high=3),
        validate=widgets.Checkbox(False, description="show validation"),
        units=widgets.Dropdown(options=["mm", "cm"], description="units"),
        tour=tours.VALIDATION,
    )
