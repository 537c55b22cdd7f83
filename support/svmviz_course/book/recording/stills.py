"""A figure as a file, with what the page needs to show it."""

from typing import Any

from matplotlib.figure import Figure

from svmviz_course.book.recording.verdicts import SaveFile
from svmviz_labs.render.painter import figure_bytes


def still(figure: Figure, save: SaveFile) -> dict[str, Any]:
    words = (str(ax.get_label()) or ax.get_title() for ax in figure.axes)
    return {
        "file": save(figure_bytes(figure, "svg"), "svg"),
        "description": ". ".join(word.rstrip(".") for word in words if word) or "A figure",
        "size": (figure.get_size_inches() * 96).round().tolist(),
    }
