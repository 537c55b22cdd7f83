"""Measure a lab's frame, in points: its words, its panels and its handles."""

import html
import re
from functools import cache
from itertools import combinations

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Bbox
from scipy.spatial.distance import pdist

TEXT = re.compile(
    r'<text x="(.*?)" y="(.*?)"(?: transform="rotate\((\S+) .*?)? style="(.*?)">(.*?)<'
)
LEFT_OF_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}
SPACE = 2  # words that are closer than this read as one
LEAST_PANEL = 60, 24  # width and height; a number line needs no more height than its marks
GRIP = 9  # its width


@cache
def width(words, size):
    """In DejaVu Sans, which is as wide as any font that a page is likely to use."""
    return text_to_path.get_text_width_height_descent(words, FontProperties(size=size), False)[0]


def text_boxes(frame):
    for x, y, angle, style, markup in TEXT.findall("".join(frame["layers"])):
        words = html.unescape(markup)
        size = float(re.search(r"font-size: ([\d.]+)", style)[1])
        anchor = re.search(r"text-anchor: (\w+)", style)
        long = width(words, size)
        left = -long * LEFT_OF_ANCHOR[anchor[1] if anchor else "start"]
        box = Bbox.from_bounds(left - SPACE / 2, -0.75 * size, long + SPACE, 0.85 * size)
        place = Affine2D().rotate_deg(float(angle or 0)).translate(float(x), float(y))
        if words.strip():
            yield words, Bbox(np.sort(place.transform(box.get_points()), axis=0))


def text_faults(frame):
    boxes, page = list(text_boxes(frame)), Bbox.from_bounds(0, 0, *frame["size"]).padded(SPACE)
    assert boxes, "No text was found, so none could be judged."
    for (one, here), (other, there) in combinations(boxes, 2):
        if here.overlaps(there):
            yield f"{one!r} runs into {other!r}"
    for words, box in boxes:
        if page.count_contains(box.corners()) < 4:
            yield f"{words!r} is cut off"


def panel_faults(frame, drawn):
    for panel, (to_page, limits) in enumerate(zip(drawn.to_page, drawn.limits, strict=True)):
        size = np.ptp(to_page.transform(limits.T), axis=0) * frame["size"]
        if (size < LEAST_PANEL).any():
            yield f"panel {panel} is only {size.round()}"


def handle_gaps(frame):
    """The distance between each two handles."""
    places = [place for each in frame["handles"] for place in each["places"]]
    return pdist(np.reshape(places, (-1, 2)) * frame["size"])


def handle_faults(frame, wide):
    """Points of a data set can be close in any layout. This one must not push others together."""
    gaps = handle_gaps(frame)
    for gap in gaps[gaps < np.minimum(GRIP, handle_gaps(wide) / 2)]:
        yield f"two handles are only {gap:.1f} apart"


def faults(frame, drawn, wide):
    """What a reader could not read or grab in a frame. `wide` is its scene on a wide page."""
    return [*text_faults(frame), *panel_faults(frame, drawn), *handle_faults(frame, wide)]
