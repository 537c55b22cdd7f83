"""A lab's picture on a slide, where its type must be large and its room is small."""

from dataclasses import dataclass, replace
from typing import Any

from matplotlib.axes import Axes
from matplotlib.text import Text

from svmviz_labs.render.painter import Drawn, Painter
from svmviz_labs.scene import Scene

LEAST_TYPE = 11  # points; the page scales the picture until this is as large as a slide's text


@dataclass
class Projector(Painter):
    """Draws frames no larger than `room`, in inches. Saved figures keep their own size."""

    room: tuple[float, float] = (float("inf"), float("inf"))

    @classmethod
    def of(cls, painter: Painter, room: tuple[float, float]) -> "Projector":
        return replace(cls(**vars(painter)), room=room)

    def _size(self, scene: Scene) -> tuple[float, float]:
        width, height = super()._size(scene)
        return min(width, self.room[0]), min(height, self.room[1])

    def frame(self, scene: Scene) -> tuple[dict[str, Any], Drawn]:
        view = self.view

        def in_large_type(axes: Axes | list[Axes], /, **state: Any) -> Any:
            notes = view(axes, **state)
            for ax in axes if isinstance(axes, list) else [axes]:
                _enlarge(ax)
            return notes

        self.view = in_large_type
        try:
            return super().frame(scene)
        finally:
            self.view = view


def _enlarge(ax: Axes) -> None:
    texts = [child for child in ax.get_children() if isinstance(child, Text)]
    texts += ax.legend_.get_texts() if ax.legend_ else []
    for axis in (ax.xaxis, ax.yaxis):
        texts.append(axis.label)
        size = axis.get_tick_params().get("labelsize")
        if isinstance(size, int | float) and size < LEAST_TYPE:
            axis.set_tick_params(labelsize=LEAST_TYPE)
    for text in texts:
        if float(text.get_fontsize()) < LEAST_TYPE:
            text.set_fontsize(LEAST_TYPE)
