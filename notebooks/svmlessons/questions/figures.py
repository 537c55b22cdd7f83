"""The picture under a question, and the one in its solution."""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import IPython.display
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke
from matplotlib.ticker import MultipleLocator

import svmviz
from svmlessons.kit import draw, get_notation, style
from svmlessons.questions.question import Case, Question

_SIZE, _AXES = (6.2, 3.3), (0.09, 0.15, 0.56, 0.83)
_NARROW_SIZE, _NARROW_AXES = (4.0, 4.4), (0.14, 0.355, 0.84, 0.625)
_RING = style.look("free", markeredgecolor=style.GREEN, markeredgewidth=2)


@contextmanager
def notation_set_to(name: str) -> Iterator[None]:
    before = get_notation()
    svmviz.set_notation(name)
    try:
        yield
    finally:
        svmviz.set_notation(before)


def arrays(case: Case) -> tuple[np.ndarray, np.ndarray]:
    return np.array([p.x for p in case.points], float), np.array([p.y for p in case.points])


def window(question: Question, box: np.ndarray, *, solved: bool) -> np.ndarray:
    """The lower and upper corner. It fills a box at equal scales, so all figures have one size."""
    X, _ = arrays(question.case)
    shown = np.vstack([X, np.array(question.foot, float)]) if solved and question.foot else X
    low, high = np.floor(shown.min(axis=0)) - 1, np.ceil(shown.max(axis=0)) + 1
    half = box * ((high - low) / box).max() / 2
    return (low + high) / 2 + np.array([-half, half])


def figure(question: Question, *, solved: bool, narrow: bool = False) -> Figure:
    """Unless `solved`, only the points are drawn, in a window that depends on them alone.

    A `narrow` figure has its legend below, and can be read on a phone.
    """
    case = question.case
    X, y = arrays(case)
    size, axes = (_NARROW_SIZE, _NARROW_AXES) if narrow else (_SIZE, _AXES)
    made = Figure(size)
    ax = made.add_axes(axes)
    across, up = window(question, np.multiply(size, axes[2:]), solved=solved).T
    ax.set(xlim=across, ylim=up)
    _unit_grid(ax, numbered_every=2 if narrow else 1)
    draw.frame(ax, X)

    line = svmviz.Line(np.array(case.w, float), float(case.b))
    entries: list[style.Entry] = [*style.CLASSES]
    if not solved:
        draw.points(ax, X, y)
    elif question.foot:
        foot = np.array(question.foot, float)
        draw.boundary(ax, line)
        draw.direction(ax, line)
        draw.segments(ax, X, foot, "slack")
        draw.mark(ax, X, "positive" if y[0] > 0 else "negative")
        draw.mark(ax, foot, "grip")
        entries = ["boundary", "w", ("slack", "distance"), ("grip", "projection")]
    else:
        svmviz.plot(line, ax, X=X, y=y, layers=question.layers, legend=False)
        entries += [name for name in question.layers if name != "categories"]
        if "categories" in question.layers:
            for name in ("free", "bounded"):
                draw.mark(ax, X[[case.category(point) == name for point in case.points]], name)
                entries.append(name)
        label, ringed = question.ringed
        if ringed:
            draw.mark(ax, np.array([point.x for point in ringed], float), gid="ringed", **_RING)
            entries.append((_RING, label))
    for point, x in zip(case.points, X, strict=True):
        tag = ax.annotate(point.name, x, (8, 7), textcoords="offset points", zorder=8)
        tag.set(fontsize=style.FONT_SIZE + 1, fontstyle="italic")
        tag.set_path_effects([withStroke(linewidth=2.5, foreground=style.PAPER)])
    draw.legend(ax, entries, below=narrow)
    return made


def _unit_grid(ax: Axes, *, numbered_every: int) -> None:
    """Not `ax.grid`, which needs a tick for each line. Ticks are most of a figure's cost."""
    across, up = ax.get_xlim(), ax.get_ylim()
    for lines, (low, high), ends in ((ax.vlines, across, up), (ax.hlines, up, across)):
        places = np.arange(np.ceil(low), high)
        lines(places, *ends, color="#e2e2e2", linewidth=0.6, zorder=0.5)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MultipleLocator(numbered_every))


def pictures(
    question: Question, notation: str, formats: Iterable[str] = ("png",), *, solved: bool
) -> Iterator[bytes]:
    """The figure as "png" or "pdf". A PDF gets no date, so that one seed gives the same files."""
    with notation_set_to(notation):
        made = figure(question, solved=solved)
    for format in formats:
        out = io.BytesIO()
        metadata = {"CreationDate": None} if format == "pdf" else None
        made.savefig(out, format=format, dpi=110, metadata=metadata, facecolor=style.PAPER)
        yield out.getvalue()


def display(markdown: str, question: Question, notation: str, *, solved: bool) -> None:
    """Show Markdown in a notebook, and then the question's figure if it has one."""
    IPython.display.display(IPython.display.Markdown(markdown))
    if question.has_figure(solved=solved):
        (png,) = pictures(question, notation, solved=solved)
        alt = "The solution, drawn" if solved else "The points, on a grid"
        IPython.display.display(IPython.display.Image(png, alt=alt, width=560))
