"""The picture under a question, and the one in its solution."""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import IPython.display
import numpy as np
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke
from matplotlib.ticker import MultipleLocator

import svmviz
from svmlessons.kit import draw, get_notation, style
from svmlessons.questions.question import Case, Question

_SIZE, _AXES = (6.2, 3.3), (0.09, 0.15, 0.56, 0.83)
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


def figure(question: Question, *, solved: bool) -> Figure:
    """Unless `solved`, only the points are drawn, in a window that depends on them alone."""
    case = question.case
    X, y = arrays(case)
    made = Figure(_SIZE)
    ax = made.add_axes(_AXES)
    across, up = window(question, np.multiply(_SIZE, _AXES[2:]), solved=solved).T
    ax.set(xlim=across, ylim=up)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MultipleLocator(1))
    ax.grid(color="#e2e2e2", linewidth=0.6)
    ax.set_axisbelow(True)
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
    draw.legend(ax, entries)
    return made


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
