"""The sentences that a picture says about itself, kept clear of its points."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.layout_engine import ConstrainedLayoutEngine, TightLayoutEngine
from matplotlib.text import Text

from svmviz.plots import style
from svmviz_labs.text import PlacedText, plain, wrap

_SIZE = style.FONT_SIZE - 1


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
            wrap(sentences, shrink * style.size_in_points(ax)[0], size),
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
            if isinstance(other, PlacedText):
                sentences = list(dict.fromkeys([*other.sentences, *sentences]))
                avoid = np.vstack([other.avoid, avoid])
                other.remove()
        backing = style.inked({"facecolor": style.PAPER, "alpha": 0.85}, ax)
        look |= {"bbox": backing | {"linewidth": 0, "pad": 1.5}, "zorder": 6.5, "in_layout": False}
        text = PlacedText(sentences, avoid, transform=ax.transAxes, **style.inked(look, ax))
        ax.add_artist(text)
    plain(text)
