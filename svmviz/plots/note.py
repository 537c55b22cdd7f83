"""The sentences that a picture says about itself, kept clear of its points."""

import textwrap
from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.layout_engine import ConstrainedLayoutEngine, TightLayoutEngine
from matplotlib.text import Text

from svmviz.plots import style

_SIZE = style.FONT_SIZE - 1
_CLEARANCE = 10  # in points: a ring's radius, and some air
_PLACES = np.array([(0, 0), (1, 0), (0, 1), (1, 1), (0.5, 0), (0.5, 1), (0, 0.5), (1, 0.5)])


def write(ax: Axes, sentences: Sequence[str], avoid: np.ndarray) -> None:
    """Write under the axes if the figure makes room there, and else clear of the points `avoid`."""
    if not sentences:
        return
    look: dict[str, Any] = {"color": "#000000", "fontsize": _SIZE, "gid": "note"}
    earlier = [text for text in ax.texts if text.get_gid() == "note"]
    if isinstance(ax.figure.get_layout_engine(), ConstrainedLayoutEngine | TightLayoutEngine):
        above = earlier[-1] if earlier else ax.xaxis.label
        shrink = style.shrink(ax)
        across = 0.5 if shrink == 1 else 1  # a small panel's legend hangs down on the right
        look["fontsize"] = size = _SIZE * shrink
        text: Text = ax.annotate(
            _wrap(sentences, shrink * style.size_in_points(ax)[0], size),
            (across, 0),
            (0, -5),
            xycoords=(ax.transAxes, above),
            textcoords="offset points",
            ha="center" if across < 1 else "right",
            va="top",
            **style.inked(look, ax.figure),
        )
    else:
        for other in earlier:  # one note, as two would choose the same corner
            if isinstance(other, _Inside):
                sentences = list(dict.fromkeys([*other.sentences, *sentences]))
                avoid = np.vstack([other.avoid, avoid])
                other.remove()
        backing = style.inked({"facecolor": style.PAPER, "alpha": 0.85}, ax)
        look |= {"bbox": backing | {"linewidth": 0, "pad": 1.5}, "zorder": 6.5, "in_layout": False}
        text = _Inside(sentences, avoid, transform=ax.transAxes, **style.inked(look, ax))
        ax.add_artist(text)
    style.plain(text)


def _wrap(sentences: Sequence[str], width: float, size: float) -> str:
    letters = max(12, int(width / (0.56 * size)))
    return "\n".join(line for sentence in sentences for line in textwrap.wrap(sentence, letters))


class _Inside(Text):
    """Text that finds its place when it is drawn, as only then is the size of the axes known."""

    def __init__(self, sentences: Sequence[str], avoid: np.ndarray, **look: Any) -> None:
        super().__init__(0, 0, "\n".join(sentences), **look)
        self.sentences, self.avoid = sentences, avoid

    def draw(self, renderer: Any) -> None:
        ax: Any = self.axes
        pixel = renderer.points_to_pixels(1)
        window = ax.bbox.size / pixel
        points = (ax.transData.transform(self.avoid) - ax.bbox.p0) / pixel
        anchors = (window - 8) * _PLACES + 4
        best: tuple[Any, ...] = (np.inf,)
        for size, share in product((_SIZE, 0.8 * _SIZE), (1, 0.6, 0.4)):
            self.set_text(_wrap(self.sentences, share * window[0], size))
            self.set_fontsize(size)
            box = self.get_window_extent(renderer).size / pixel
            centres = anchors + (0.5 - _PLACES) * box
            is_under = (abs(points - centres[:, None]) < box / 2 + _CLEARANCE).all(axis=2)
            covered = is_under.sum(axis=1)
            cost = covered.min()
            if (box > window - 4).any():  # it sticks out, which is as bad as covering every point
                cost += len(points)
            if cost < best[0]:
                best = (cost, covered.argmin(), self.get_text(), size)
            if not cost:
                break
        _, place, text, size = best
        across, up = (2 * _PLACES[place]).astype(int)
        self.set_text(text)
        self.set_fontsize(size)
        self.set_position(anchors[place] / window)
        self.set_horizontalalignment(("left", "center", "right")[across])
        self.set_verticalalignment(("bottom", "center", "top")[up])
        super().draw(renderer)
