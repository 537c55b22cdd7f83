"""Where the panels go.

matplotlib's layout takes ten times as long as a frame, so its answers are kept. It is shown
stand-ins for the numbers in titles and on ticks: then the same answer serves while they change,
and yet does not depend on which numbers came first.
"""

import re
from collections.abc import Callable, Hashable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text
from matplotlib.ticker import (
    FixedFormatter,
    FixedLocator,
    MaxNLocator,
    NullFormatter,
    ScalarFormatter,
)

from svmviz_labs.scene import Limits

# The strip at the top is for a tick label that widening brings to the very end of an axis.
_ENGINE = ConstrainedLayoutEngine(w_pad=0.06, h_pad=0.04, rect=(0, 0, 1, 0.985))
_NUMBER = re.compile(r"[−-]?\d[\d.,]*(e[−+-]?\d+)?")
_NEAR_END = 0.03  # a tick label this close to the end of its axis may stick out

Recall = Callable[[Hashable, Callable[[], Any]], Any]
Ticks = tuple[tuple[float, str], ...]  # each label, after its place as a share of the axis


def titles(ax: Axes) -> list[Text]:
    own = set(ax.texts)
    return [child for child in ax.get_children() if isinstance(child, Text) and child not in own]


def limits(ax: Axes) -> Limits:
    return ax.get_xlim(), ax.get_ylim()


def lay_out(figure: Figure, axes: list[Axes], recall: Recall) -> None:
    """Place the panels and their titles, and let equal-scale axes fill their box.

    `recall(key, work)` may answer from memory, if all else about the figure is as it was then.
    """
    heads = [title for ax in axes for title in titles(ax)]
    wanted = {ax: limits(ax) for ax in axes if _fills(ax)}
    start = _places(figure, heads)
    plain = {axis for ax in axes for axis in (ax.xaxis, ax.yaxis) if _is_plain(axis)}
    words = tuple(title.get_text() for title in heads)
    outlines = tuple(text if "$" in text else _NUMBER.sub("0", text) for text in words)

    def go(places: Any) -> None:
        for ax, bounds in zip(figure.axes, places[0], strict=True):
            takes_part = ax.get_in_layout()
            ax.set_position(bounds)
            ax.set_in_layout(takes_part)
        for title, place in zip(heads, places[1], strict=True):
            title.set_position(place)
        for ax, ends in wanted.items():
            _widen(ax, ends)

    def needs() -> tuple[Any, ...]:
        ticks = tuple(
            tuple(_stand_ins(axis) if axis in plain else None for axis in (ax.xaxis, ax.yaxis))
            for ax in axes
        )
        exact = tuple(
            (ax.get_xlim() if x is None else None, ax.get_ylim() if y is None else None)
            if ax in wanted or ax.get_aspect() == "auto"
            else limits(ax)
            for ax, (x, y) in zip(axes, ticks, strict=True)
        )
        return ticks, exact

    def solve(ticks: Any) -> Any:
        go(start)
        swapped = []
        for ax, pair in zip(axes, ticks, strict=True):
            for axis, own in zip((ax.xaxis, ax.yaxis), pair, strict=True):
                if own is not None:
                    swapped.append((axis.major, vars(axis.major).copy()))
                    _show(axis, own)
        _retitle(heads, outlines)
        for ax in wanted:
            ax.set_aspect("auto")
        _ENGINE.execute(figure)
        for ax in axes:
            ax.get_tightbbox(for_layout_only=True)  # which puts its titles in their places
        for ax in wanted:
            ax.set_aspect("equal")
        _retitle(heads, words)
        for ticker, was in swapped:
            vars(ticker).update(was)
        return _places(figure, heads)

    def settle() -> Any:
        go(start)
        first = needs()
        go(places := recall((start, outlines, first), lambda: solve(first[0])))
        again = needs()  # a panel of another size has other ticks, which may need other room
        if again == first:
            return places
        go(places := recall((start, outlines, first, again), lambda: solve(again[0])))
        last = needs()  # the room that shorter labels left may have brought the long ones back
        if _rooms(last[0]) <= _rooms(again[0]):
            return places
        return recall((start, outlines, first, again, last), lambda: solve(last[0]))

    go(recall((start, outlines, tuple(map(limits, axes))), settle))
    for ax in axes:
        ax.apply_aspect()


def _rooms(ticks: tuple[tuple[Ticks | None, Ticks | None], ...]) -> set[tuple[int, str, int]]:
    """The room that labels take beside the panels: the panel, the side, and each character."""
    rooms: set[tuple[int, str, int]] = set()
    for panel, (across, upright) in enumerate(ticks):
        left = [label for _, label in upright or ()]
        right = [label for share, label in across or () if share >= 1 - _NEAR_END]
        for side, labels in (("left", left), ("right", right)):
            rooms.update((panel, side, place) for label in labels for place in range(len(label)))
    return rooms


def _places(figure: Figure, heads: list[Text]) -> tuple[Any, ...]:
    # Rounded, so that no last digit tells which limits the layout was first made for.
    boxes = [ax.get_position(original=True).bounds for ax in figure.axes]
    both = (boxes, [title.get_position() for title in heads])
    return tuple(tuple(map(tuple, np.round(each, 7).tolist())) for each in both)


def _retitle(heads: list[Text], texts: tuple[str, ...]) -> None:
    for title, text in zip(heads, texts, strict=True):
        title.set_text(text)


def is_crossed(ax: Any) -> bool:
    """Whether a spine has been moved, perhaps to a place among the data."""
    return any(spine.get_position() != ("outward", 0) for spine in ax.spines.values())


def _is_plain(axis: Axis) -> bool:
    return (
        isinstance(axis.get_major_locator(), MaxNLocator)
        and type(axis.get_major_formatter()) is ScalarFormatter
        and type(axis.get_minor_formatter()) is NullFormatter
        and axis.get_scale() == "linear"
        and len(axis.majorTicks) == 1  # or the view may have given one label a look of its own
        and not is_crossed(axis.axes)
    )


def _stand_ins(axis: Axis) -> Ticks | None:
    """The labels that decide a plain axis's room, with zeros for digits; None if none can."""
    locator, formatter = axis.get_major_locator(), axis.get_major_formatter()
    low, high = axis.get_view_interval()
    values = list(locator())
    shown = [
        (round((value - low) / (high - low), 2), re.sub(r"\d", "0", label))
        for value, label in zip(values, formatter.format_ticks(values), strict=True)
        if -1e-9 <= (value - low) / (high - low) <= 1 + 1e-9
    ]
    if formatter.get_offset() or not shown:
        return None
    ends = [tick for tick in shown if min(tick[0], 1 - tick[0]) <= _NEAR_END]
    return ((0.5, max((label for _, label in shown), key=len)), *ends)


def _show(axis: Axis, ticks: Ticks) -> None:
    low, high = axis.get_view_interval()
    axis.major.locator = FixedLocator([low + share * (high - low) for share, _ in ticks])
    axis.major.formatter = FixedFormatter([label for _, label in ticks])


def _fills(ax: Axes) -> bool:
    linear = ax.get_xscale() == ax.get_yscale() == "linear"
    return ax.get_aspect() == 1 and linear and ax.get_box_aspect() is None and not ax.images


def _widen(ax: Axes, wanted: Limits) -> None:
    """Grow one pair of limits until equal scales fill the box that the axes were given."""
    box = np.multiply(ax.get_position(original=True).size, ax.figure.bbox.size)
    ends = np.array(wanted)
    centre, span = ends.mean(axis=1), ends[:, 1] - ends[:, 0]
    half = np.sign(span) * box * (abs(span) / box).max() / 2
    ax.set_xlim(centre[0] - half[0], centre[0] + half[0])
    ax.set_ylim(centre[1] - half[1], centre[1] + half[1])
