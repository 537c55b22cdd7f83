"""Text in a matplotlib figure, live or still: a user's words as they are, and clear of the data."""

import textwrap
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np
from matplotlib import font_manager
from matplotlib.text import Text

_CLEARANCE = 10  # in points: a ring's radius, and some air
_PLACES = np.array([(0, 0), (1, 0), (0, 1), (1, 1), (0.5, 0), (0.5, 1), (0, 0.5), (1, 0.5)])


@lru_cache(maxsize=256)
def _families(text: str) -> tuple[str, ...]:
    """The default font, then installed fonts that have the characters that it lacks."""
    families = ["DejaVu Sans"]
    missing = {ord(char) for char in text if char.isprintable()}
    missing -= font_manager.get_font(font_manager.findfont(families[0])).get_charmap().keys()
    for font in font_manager.fontManager.ttflist:
        if not missing:
            break
        if "Last Resort" in font.name or font.style != "normal":
            continue
        try:
            found = missing & font_manager.get_font(font.fname).get_charmap().keys()
        except (OSError, RuntimeError):  # matplotlib's font list outlives uninstalled fonts
            continue
        if found:
            families.append(font.name)
            missing -= found
    return tuple(families)


def plain(text: Text) -> Text:
    """Show a user's text as it is: never as mathtext, and in a font that has its script."""
    text.set_parse_math(False)
    text.set_usetex(False)
    if not text.get_text().isascii():
        text.set_fontfamily(_families(text.get_text()))
    return text


def shorten(name: object, width: int) -> str:
    text = " ".join(str(name).split())
    return text if len(text) <= width else f"{text[: width - 8]}…{text[-7:]}"


def wrap(sentences: Sequence[str], width: float, size: float) -> str:
    letters = max(12, int(width / (0.56 * size)))
    return "\n".join(line for sentence in sentences for line in textwrap.wrap(sentence, letters))


class PlacedText(Text):
    """Text that keeps clear of points. Only when it is drawn is the size of the axes known."""

    def __init__(self, sentences: Sequence[str], avoid: np.ndarray, **look: Any) -> None:
        super().__init__(0, 0, "\n".join(sentences), **look)
        self.sentences, self.avoid = sentences, avoid
        self._full_size = look["fontsize"]

    def draw(self, renderer: Any) -> None:
        ax: Any = self.axes
        pixel = renderer.points_to_pixels(1)
        window = ax.bbox.size / pixel
        points = (ax.transData.transform(self.avoid) - ax.bbox.p0) / pixel
        anchors = (window - 8) * _PLACES + 4
        best: tuple[Any, ...] = (np.inf,)
        for size, share in product((self._full_size, 0.8 * self._full_size), (1, 0.6, 0.4)):
            self.set_text(wrap(self.sentences, share * window[0], size))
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
