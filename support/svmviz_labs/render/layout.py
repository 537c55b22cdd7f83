"""Where the panels go.

matplotlib's layout takes ten times as long as a frame, so its results are cached. It is shown
placeholders for the numbers in titles and on ticks: then the same result serves while they change,
and yet does not depend on which numbers came first.
"""

import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text

from svmviz_labs.scene import Limits

# The strip at the top is for a tick label that widening brings to the very end of an axis.
_ENGINE = ConstrainedLayoutEngine(w_pad=0.06, h_pad=0.04, rect=(0, 0, 1, 0.985))
_NUMBER = re.compile(r"[−-]?\d[\d.,]*(e[−+-]?\d+)?")
_NEAR_END = 0.03  # a tick label this close to the end of its axis may stick out

Positions = tuple[tuple, tuple]  # the bounds of each of the figure's axes; each title's place
TickLabels = tuple[tuple[float, str], ...]  # each label, after its place as a share of the axis


class _AxisKey(NamedTuple):
    """All that the layout depends on in one x- or y-axis."""

    labels: TickLabels  # placeholders; empty if the real labels must be measured
    limits: tuple[float, ...]  # empty if the placeholders say enough


class Layout:
    """Places the panels and their titles, and lets equal-scale axes fill their box.

    `cached(key, compute)` may answer from memory, if all else about the figure is as it was then.
    """

    def __init__(self, figure: Figure, axes: list[Axes], cached: Callable[..., Positions]) -> None:
        self.figure, self.axes, self.cached = figure, axes, cached
        self.titles: list[Text] = []
        self.xy_axes: list[Axis] = []
        for ax in axes:
            self.titles += titles(ax)
            self.xy_axes += [ax.xaxis, ax.yaxis]
        self.to_widen = {ax: limits(ax) for ax in axes if _fills_its_box(ax)}
        self.plain = set(filter(_is_plain, self.xy_axes))
        self.start = self._positions()
        self.title_placeholders = tuple(_placeholder(title.get_text()) for title in self.titles)

    def apply(self) -> None:
        key = (self.start, self.title_placeholders, tuple(map(limits, self.axes)))
        self._move_to(self.cached(key, self._converge))
        for ax in self.axes:
            ax.apply_aspect()

    def _converge(self) -> Positions:
        """A panel of another size has other ticks, which may need other margins: up to 3 passes."""
        self._move_to(self.start)
        first = self._axis_keys()
        positions = self._pass(first)
        second = self._axis_keys()
        if second == first:
            return positions
        positions = self._pass(first, second)
        third = self._axis_keys()  # the space that shorter labels left may bring the long ones back
        if np.all(self._overhangs(third) <= self._overhangs(second)):
            return positions
        return self._pass(first, second, third)

    def _pass(self, *history: tuple[_AxisKey, ...]) -> Positions:
        """Lay out for the last of these keys."""
        key: Hashable = (self.start, self.title_placeholders, *history)
        positions = self.cached(key, lambda: self._run_engine(history[-1]))
        self._move_to(positions)
        return positions

    def _run_engine(self, keys: tuple[_AxisKey, ...]) -> Positions:
        self._move_to(self.start)
        with self._placeholders_shown(keys):
            for ax in self.to_widen:
                ax.set_aspect("auto")
            _ENGINE.execute(self.figure)
            for ax in self.axes:
                ax.get_tightbbox(for_layout_only=True)  # which puts its titles in their places
            for ax in self.to_widen:
                ax.set_aspect("equal")
        return self._positions()

    @contextmanager
    def _placeholders_shown(self, keys: tuple[_AxisKey, ...]) -> Iterator[None]:
        real_tickers = [vars(axis.major).copy() for axis in self.xy_axes]
        real_titles = [title.get_text() for title in self.titles]
        for axis, key in zip(self.xy_axes, keys, strict=True):
            if key.labels:
                _show_labels(axis, key.labels)
        for title, text in zip(self.titles, self.title_placeholders, strict=True):
            title.set_text(text)
        yield
        for title, text in zip(self.titles, real_titles, strict=True):
            title.set_text(text)
        for axis, attributes in zip(self.xy_axes, real_tickers, strict=True):
            vars(axis.major).update(attributes)

    def _axis_keys(self) -> tuple[_AxisKey, ...]:
        keys = []
        for axis in self.xy_axes:
            labels = _placeholder_labels(axis) if axis in self.plain else ()
            limits_shape_box = axis.axes not in self.to_widen and axis.axes.get_aspect() != "auto"
            exact = tuple(axis.get_view_interval()) if limits_shape_box or not labels else ()
            keys.append(_AxisKey(labels, exact))
        return tuple(keys)

    def _overhangs(self, keys: tuple[_AxisKey, ...]) -> np.ndarray:
        """For each axis, the characters in the longest label that sticks out beside its panel."""
        longest = []
        for axis, key in zip(self.xy_axes, keys, strict=True):
            start = 1 - _NEAR_END if axis is axis.axes.xaxis else -np.inf
            lengths = [len(label) for share, label in key.labels if share >= start]
            longest.append(max(lengths, default=0))
        return np.array(longest)

    def _positions(self) -> Positions:
        boxes = [ax.get_position(original=True).bounds for ax in self.figure.axes]
        return _rounded(boxes), _rounded([title.get_position() for title in self.titles])

    def _move_to(self, positions: Positions) -> None:
        boxes, title_places = positions
        for ax, bounds in zip(self.figure.axes, boxes, strict=True):
            in_layout = ax.get_in_layout()
            ax.set_position(bounds)
            ax.set_in_layout(in_layout)
        for title, place in zip(self.titles, title_places, strict=True):
            title.set_position(place)
        for ax, wanted in self.to_widen.items():
            _widen(ax, wanted)


def titles(ax: Axes) -> list[Text]:
    added = set(ax.texts)
    return [child for child in ax.get_children() if isinstance(child, Text) and child not in added]


def limits(ax: Axes) -> Limits:
    return ax.get_xlim(), ax.get_ylim()


def has_moved_spine(ax: Axes) -> bool:
    """Whether a spine has been moved, perhaps to a place among the data."""
    return any(spine.get_position() != ("outward", 0) for spine in ax.spines.values())


def _rounded(rows: list) -> tuple:
    """So that no last digit tells which limits the layout was first made for."""
    return tuple(map(tuple, np.round(rows, 7).tolist()))


def _placeholder(title: str) -> str:
    return title if "$" in title else _NUMBER.sub("0", title)


def _is_plain(axis: Axis) -> bool:
    return (
        isinstance(axis.get_major_locator(), ticker.MaxNLocator)
        and type(axis.get_major_formatter()) is ticker.ScalarFormatter
        and type(axis.get_minor_formatter()) is ticker.NullFormatter
        and axis.get_scale() == "linear"
        and len(axis.majorTicks) == 1  # or the view may have given one label a look of its own
        and not has_moved_spine(axis.axes)
    )


def _placeholder_labels(axis: Axis) -> TickLabels:
    """The labels that decide a plain axis's margins, with zeros for digits: if any can."""
    locator, formatter = axis.get_major_locator(), axis.get_major_formatter()
    low, high = axis.get_view_interval()
    values = list(locator())
    visible = []
    for value, label in zip(values, formatter.format_ticks(values), strict=True):
        share = (value - low) / (high - low)
        if -1e-9 <= share <= 1 + 1e-9:
            visible.append((round(share, 2), re.sub(r"\d", "0", label)))
    if formatter.get_offset() or not visible:
        return ()
    longest = max((label for _, label in visible), key=len)
    at_ends = [(share, label) for share, label in visible if min(share, 1 - share) <= _NEAR_END]
    return ((0.5, longest), *at_ends)


def _show_labels(axis: Axis, labels: TickLabels) -> None:
    low, high = axis.get_view_interval()
    axis.major.locator = ticker.FixedLocator([low + share * (high - low) for share, _ in labels])
    axis.major.formatter = ticker.FixedFormatter([label for _, label in labels])


def _fills_its_box(ax: Axes) -> bool:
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
