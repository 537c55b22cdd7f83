"""A figure as a file, with what the page needs to show it."""

from typing import Any
from xml.etree import ElementTree

from matplotlib.figure import Figure

from svmviz_course.book.recording.narrow_figure import narrowed
from svmviz_course.book.recording.verdicts import SaveFile
from svmviz_labs.render.painter import figure_bytes


def still(figure: Figure, save: SaveFile) -> dict[str, Any]:
    """With a second picture for a narrow page, if the figure needs one and can be rearranged."""
    described = wide_still(figure, save)
    if narrow := narrowed(figure):
        described["narrow"] = _saved(narrow, save)
    return described


def wide_still(figure: Figure, save: SaveFile) -> dict[str, Any]:
    words = (str(ax.get_label()) or ax.get_title() for ax in figure.axes)
    description = ". ".join(word.rstrip(".") for word in words if word) or "A figure"
    return _saved(figure, save) | {"description": description}


def _saved(figure: Figure, save: SaveFile) -> dict[str, Any]:
    """The size, in CSS pixels, is the file's: it has been cropped to what the figure shows."""
    svg = figure_bytes(figure, "svg")
    points = ElementTree.fromstring(svg).attrib["viewBox"].split()[2:]
    return {"file": save(svg, "svg"), "size": [round(float(each) * 96 / 72) for each in points]}
