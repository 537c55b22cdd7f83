"""A lab's panels: how they are arranged, and the axes that a view gets."""

import inspect
from collections.abc import Sequence
from numbers import Real
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import FixedFormatter, FixedLocator

Panels = int | Sequence[float] | str
MIN_SLIDE_FONT = 11  # points; the page scales the picture until this is as large as a slide's text
_LOWEST = 0.35  # of a usual panel's height: enough for a few tick labels


class Panel(Axes):
    """Axes that make their ticks when these are drawn or asked for, which most frames never do."""

    def set_xticks(self, ticks: Any, labels: Any = None, **more: Any) -> Any:  # type: ignore[override]
        return _set_ticks(self.xaxis, ticks, labels, more)

    def set_yticks(self, ticks: Any, labels: Any = None, **more: Any) -> Any:  # type: ignore[override]
        return _set_ticks(self.yaxis, ticks, labels, more)


class _LazyTicks(Sequence[Any]):
    def __init__(self, axis: Axis) -> None:
        self._axis = axis

    def __len__(self) -> int:
        return len(self._axis.get_majorticklocs())

    def __getitem__(self, index: Any) -> Any:
        self._axis.get_majorticklabels()  # which writes the labels
        return self._axis.get_major_ticks()[index]


def _set_ticks(axis: Axis, ticks: Any, labels: Any, more: dict[str, Any]) -> Sequence[Any]:
    ticks = list(ticks)
    labels = None if labels is None else list(labels)
    numbers = all(isinstance(tick, Real) for tick in ticks) and not axis.have_units()
    one_each = labels is None or len(labels) == len(ticks)
    strings = all(type(label) is str for label in labels or [])
    if more or not (ticks and numbers and one_each and strings):
        return axis.set_ticks(ticks, labels, **more)
    axis.set_view_interval(min(ticks), max(ticks))
    axis.set_major_locator(FixedLocator(ticks))
    if labels is not None:
        axis.set_major_formatter(FixedFormatter(labels))
    return _LazyTicks(axis)


def _grid(panels: Panels) -> tuple[list[list[Any]], Sequence[float] | None]:
    """The name of the panel in each cell, and the widths of the columns."""
    if isinstance(panels, str):
        rows = inspect.cleandoc(panels).strip("\n").replace(";", "\n").split("\n")
        return [list(row) for row in rows], None
    widths = [1.0] * panels if isinstance(panels, int) else panels
    return [list(range(len(widths)))], widths


def most_in_a_row(panels: Panels) -> int:
    return max(len(set(row)) for row in _grid(panels)[0])


def stacked_heights(panels: Panels) -> dict[Any, float]:
    """Each panel's height in a single column, where 1 is that of a usual panel.

    The panels of a row share the height as they shared the width. A mosaic's keep their heights.
    """
    cells, widths = _grid(panels)
    if widths is not None:
        return dict(enumerate(width * len(widths) / sum(widths) for width in widths))
    names = sorted(set().union(*cells) - {"."})
    shares = {name: sum(name in row for row in cells) / len(cells) for name in names}
    return {name: max(share, _LOWEST) for name, share in shares.items()}


def add_panels(figure: Figure, panels: Panels, *, stacked: bool) -> list[Axes]:
    """The axes, in the order of their names. `stacked` gives each the whole width."""
    cells, widths = _grid(panels)
    options: dict[str, Any] = {"width_ratios": widths}
    if stacked and most_in_a_row(panels) > 1:
        heights = stacked_heights(panels)
        cells = [[name] for name in heights]
        options = {"height_ratios": list(heights.values())}
    named = figure.subplot_mosaic(cells, subplot_kw={"axes_class": Panel}, **options)
    for ax in named.values():
        ax.set_label("")
        ax.spines[["top", "right"]].set_visible(False)
        ax.tick_params(labelsize=10.5)
        ax.xaxis.label.set_fontsize(11)
        ax.yaxis.label.set_fontsize(11)
    return [named[name] for name in sorted(named)]


def enlarge_text(ax: Axes) -> None:
    """Make the panel's text large enough for a slide."""
    texts = [child for child in ax.get_children() if isinstance(child, Text)]
    if ax.legend_:
        texts += ax.legend_.get_texts()
    for axis in (ax.xaxis, ax.yaxis):
        texts.append(axis.label)
        size = axis.get_tick_params().get("labelsize")
        if isinstance(size, int | float) and size < MIN_SLIDE_FONT:
            axis.set_tick_params(labelsize=MIN_SLIDE_FONT)
    for text in texts:
        if float(text.get_fontsize()) < MIN_SLIDE_FONT:
            text.set_fontsize(MIN_SLIDE_FONT)
