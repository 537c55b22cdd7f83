"""A wide figure, rearranged for a phone: its panels in one column, and its legends below them."""

import copy
import textwrap
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.legend import Legend

_WIDTH = 4.0  # inches; on a phone, a point of type is then at least one pixel
_FITS = 4.8  # inches; a figure up to this width is legible as it is
_MOST_PANELS = 6  # more are a gallery, whose column would go on for many screens
_AROUND_A_PANEL = 0.75  # inches, for its title, ticks and labels
_TALLEST_PANEL = 2.1  # inches
_LETTERS_TO_A_LINE = 430  # of a title, at a size of one point
_LEGEND: dict[str, Any] = {"frameon": False, "fontsize": 11, "handlelength": 1.6}


def narrowed(wide: Figure) -> Figure | None:
    """A copy. There is none of a figure that is narrow already, or is not a plain grid."""
    if wide.get_figwidth() <= _FITS or len(wide.axes) > _MOST_PANELS or not _is_plain_grid(wide):
        return None
    try:
        figure = copy.deepcopy(wide)
    except (TypeError, NotImplementedError):  # it holds something that cannot be copied
        return None
    plt.close(figure)  # or pyplot would display the copy too
    panels = sorted(figure.axes, key=lambda ax: ax.get_subplotspec().num1)  # type: ignore[union-attr]
    heights = [_height(ax) for ax in panels]
    grid = figure.add_gridspec(len(panels), 1, height_ratios=heights)
    for row, ax in enumerate(panels):
        ax.set_subplotspec(grid[row])
        ax.set_in_layout(True)
        _label_shared_axis(ax, panels)
        if "$" not in (title := ax.get_title()):
            letters = int(_LETTERS_TO_A_LINE / float(ax.title.get_fontsize()))
            ax.title.set_text("\n".join(textwrap.fill(row, letters) for row in title.split("\n")))
    for text in figure.texts:
        text.set_wrap(True)
    below = _move_legends_below(figure)
    figure.set_size_inches(_WIDTH, sum(heights) + _AROUND_A_PANEL * len(panels) + below)
    figure.set_layout_engine("constrained", h_pad=0.07)
    return figure


def _is_plain_grid(figure: Figure) -> bool:
    """Not so if it has a colour bar, twin axes, or axes that were placed by hand."""
    cells = [ax.get_subplotspec() for ax in figure.axes]
    grids = {cell and cell.get_gridspec() for cell in cells}
    is_one_grid = len(grids) == 1 and None not in grids and len(set(cells)) == len(cells)
    has_colour_bar = any(ax.get_label() == "<colorbar>" for ax in figure.axes)
    return is_one_grid and not has_colour_bar and not figure.subfigs


def _height(ax: Axes) -> float:
    """In inches. A panel keeps its height, unless its shape is fixed and it has to shrink."""
    if ax.get_aspect() == "auto":
        return min(ax.bbox.height / ax.figure.dpi, _TALLEST_PANEL)
    return min((_WIDTH - 0.5) * ax.bbox.height / ax.bbox.width, _TALLEST_PANEL)


def _label_shared_axis(ax: Axes, panels: list[Axes]) -> None:
    """In a row, only the first of the panels that share a y-axis has its numbers and its label."""
    first = next(each for each in panels if each in ax.get_shared_y_axes().get_siblings(ax))
    if first is not ax:
        ax.tick_params(labelleft=first.yaxis.get_tick_params()["labelleft"])
        ax.set_ylabel(ax.get_ylabel() or first.get_ylabel())


def _move_legends_below(figure: Figure) -> float:
    """Join the legends that are outside the panels into one. Returns its height in inches."""
    outside = figure.legends
    figure.legends = []  # a copy's `remove` would look in the original's list
    for ax in figure.axes:
        if ax.legend_ and _sticks_out(ax.legend_, ax):
            outside.append(ax.legend_)
            ax.legend_ = None
    entries: dict[str, Any] = {}
    for legend in outside:
        for handle, text in zip(legend.legend_handles, legend.get_texts(), strict=True):
            entries[text.get_text()] = handle
    if not entries:
        return 0
    for columns in (3, 2, 1):
        legend = figure.legend(
            entries.values(), entries, loc="outside lower center", ncols=columns, **_LEGEND
        )
        box = legend.get_window_extent()
        if box.width < _WIDTH * figure.dpi or columns == 1:
            break
        legend.remove()
    return box.height / figure.dpi


def _sticks_out(legend: Legend, ax: Axes) -> bool:
    box = legend.get_window_extent()
    return not ax.bbox.contains(box.x0 + box.width / 2, box.y0 + box.height / 2)
