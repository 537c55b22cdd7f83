"""Set a panel up in one call: its fixed limits, its labels, and its words for a screen reader."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from svmlessons.kit import draw, style
from svmviz.notation import number

Span = tuple[float, float]


def window(ax: Axes, across: Span, up: Span) -> None:
    """Limits alone, for a panel that `svmviz.plot` will label."""
    ax.set_xlim(across)
    ax.set_ylim(up)


def chart(
    ax: Axes, across: Span, up: Span, about: str = "", *, x: str = "", y: str = "", **more: Any
) -> None:
    """Axes named `x` and `y`, which show what `about` says. `more` are properties of an Axes."""
    window(ax, across, up)
    ax.xaxis.label.set_text(x)
    ax.yaxis.label.set_text(y)
    ax.set_label(about)
    ax.update(more)


def plane(ax: Axes, across: Span, up: Span, about: str = "", *, of: str = "x", **more: Any) -> None:
    """The plane of x₁ and x₂, or of w₁ and w₂, with equal scales."""
    chart(ax, across, up, about, x=f"{of}₁", y=f"{of}₂", aspect="equal", **more)


def against_C(ax: Axes, name: str, C: float, top: float, *, decades: int = 2) -> None:
    """Axes for a quantity against C, with a cursor at the slider's value.

    The horizontal coordinate is log₁₀ C, as a true log axis is slow and writes mathtext.
    """
    about = f"A chart, with a cursor at C = {number(C)}"
    across = (-decades - 0.15, decades + 0.15)
    chart(ax, across, (-0.07 * top, 1.1 * top), about, x="C (log scale)", y=name)
    ticks = range(-decades, decades + 1)
    ax.set_xticks(ticks, ["" if power % 2 else number(10.0**power) for power in ticks])
    draw.mark(ax, [(np.log10(C), -top), (np.log10(C), 2 * top)], "given-cursor")


def is_stacked(ax: Axes) -> bool:
    """Whether the panel has the whole width, as each has on a narrow page."""
    place = ax.get_subplotspec()
    return place is not None and place.get_gridspec().ncols == 1


def doubled(limit: float, value: float) -> float:
    """The end of an axis, doubled until it shows `value`. It stays still for most of a drag."""
    return limit * 2 ** math.ceil(math.log2(max(value / limit, 1)))


def even_ticks(ax: Axes, heights: np.ndarray, digits: int) -> None:
    """Whole-number ticks with room for `digits`, so that stretching moves no other panel."""
    ax.set_yticks(heights, [f"{tick:\N{FIGURE SPACE}>{digits}.0f}" for tick in heights])


def title(ax: Axes, text: str, size: float = style.FONT_SIZE) -> None:
    ax.set_title(text, fontsize=size)


def still(count: int, size: Span, *, layout: str = "compressed", **options: Any) -> list[Axes]:
    """A row of panels for a figure that is not a lab. `options` are those of `subplots`."""
    import matplotlib.pyplot as plt  # only here, as labs never need pyplot

    figure, _ = plt.subplots(1, count, figsize=size, layout=layout, **options)
    for ax in figure.axes:
        ax.spines[["top", "right"]].set_visible(False)
    return figure.axes
