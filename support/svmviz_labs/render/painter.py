"""Run a view on a scene, and turn the result into a frame for the browser or a figure to keep."""

import io
import textwrap
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.transforms import Transform, blended_transform_factory

from svmviz_labs.conventions import Conventions
from svmviz_labs.points import Points, coordinates, movable
from svmviz_labs.render.notes import Notes
from svmviz_labs.render.outside import Pyplot, settings_put_back
from svmviz_labs.render.panel import Panels, abreast, stacked_heights
from svmviz_labs.render.reused_figure import ReusedFigure
from svmviz_labs.scene import Limits, Scene

# The label of the figure that a page shows, by which a view can tell it from a still picture.
LIVE = "live"
# While the solution is hidden, a named layer shows only if its gid begins with one of these.
_QUESTION = ("point", "given", "grip", "hand", "pinned")
_STILL = "This is a still picture. To make it live, run its cell, or Run ▸ Run All Cells."
# The share of the width that the picture keeps when the table is beside it.
_BESIDE_TABLE = 0.62
# On a narrow page, in inches: the picture's width, and the height that each thing below adds.
_NARROW, _LEGEND_BELOW, _PANEL_BELOW = 5.3, 0.7, 1.7


@dataclass
class Drawn:
    """What one run of the view left behind, beside its artists."""

    notes: Notes
    held: dict[int, Limits]
    to_page: list[Transform]  # per panel, from data to fractions of the figure
    limits: list[np.ndarray]
    equal: list[bool]
    lines: tuple[tuple[int, str, np.ndarray], ...]
    error: Exception | None


@dataclass
class Painter:
    view: Callable[..., Any]
    points: dict[str, Points]
    panels: Panels
    size: tuple[float, float]
    conventions: Conventions
    made_for_table: bool = False  # if not, an open table takes the place of the legend
    sheet: ReusedFigure | None = None
    pyplot: Pyplot = field(default_factory=Pyplot)

    def paint(self, scene: Scene, sheet: ReusedFigure) -> Drawn:
        # Arrays in the state are read-only; pandas objects cannot be made so, and are copied.
        state = {
            name: value.copy() if isinstance(value, pd.DataFrame | pd.Series) else value
            for name, value in scene.state.items()
        }
        error, looks = None, self.conventions.pinned
        entries = [(next(iter(looks.values())), "pinned fit")] if scene.pinned else []
        try:
            with sheet.blank(scene.held, entries), self.pyplot.kept_out():
                notes = Notes.of(
                    self.view(sheet.axes[0] if self.panels == 1 else sheet.axes, **state),
                    self.conventions.number,
                )
        except Exception as caught:
            error = caught
            notes, sheet.unlisted = self._fail(scene, sheet, caught), entries
        held = {
            index: scene.held.get(index) or (ax.get_xlim(), ax.get_ylim())
            for name, points in self.points.items()
            if movable(points, state[name])
            for index, ax in ((index, sheet.axes[index]) for index in points.panels)
        }
        lines = tuple(
            (index, str(line.get_gid()), np.asarray(line.get_xydata()))
            for index, ax in enumerate(sheet.axes)
            for line in ax.lines
            if line.get_gid() in looks
        )
        if scene.hidden and not error:
            notes = Notes("The solution is hidden. What do you expect to see?")
            for ax in sheet.axes:
                ax.set_label("")
                if ax.title.get_gid():
                    ax.title.set_text(" ")
                for artist in sheet.added(ax):
                    if not (artist.get_gid() or "given").startswith(_QUESTION):
                        artist.remove()
        if self._is_beside_table(scene) and sheet is self.sheet and not self.made_for_table:
            for ax in sheet.axes:
                if ax.legend_ and scene.pinned:
                    sheet.unlisted = entries
                ax.legend_ = None
        _pin(scene, sheet, looks)
        sheet.settle()
        to_page = [_to_page(ax) for ax in sheet.axes]
        limits = [np.array([ax.get_xlim(), ax.get_ylim()]) for ax in sheet.axes]
        equal = [ax.get_aspect() == 1 for ax in sheet.axes]
        return Drawn(notes, held, to_page, limits, equal, lines, error)

    def _fail(self, scene: Scene, sheet: ReusedFigure, error: Exception) -> Notes:
        """Draw the bare points, so that the move that caused the error can be taken back."""
        with sheet.blank(scene.held):
            for name, points in self.points.items():
                P = coordinates(scene.state[name])
                if P.shape[1] <= 2:
                    y = P[:, 1] if P.shape[1] == 2 else np.zeros(len(P))
                    for index in points.panels:
                        sheet.axes[index].plot(P[:, 0], y, "o", color="#707070", gid="points")
            if not self.points:
                for ax in sheet.axes:
                    ax.set_axis_off()
        if isinstance(error, ValueError):
            return Notes(str(error))
        return Notes(f"This state cannot be drawn ({type(error).__name__}: {error}).")

    def frame(self, scene: Scene) -> tuple[dict[str, Any], Drawn]:
        """All that the browser needs to show a scene."""
        size = self._size(scene)
        if self.sheet is None or (self.sheet.size, self.sheet.narrow) != (size, scene.narrow):
            self.sheet = ReusedFigure(self.panels, size, narrow=scene.narrow, label=LIVE)
        with settings_put_back():
            try:
                drawn = self.paint(scene, self.sheet)
                layers = self.sheet.layers()
            except Exception as error:  # some faults, bad mathtext for one, wait until the drawing
                drawn = replace(self, view=_raiser(error)).paint(scene, self.sheet)
                layers = self.sheet.layers()
        notes = drawn.notes
        frame = {
            "size": list(map(float, self.sheet.figure.bbox.size)),
            "layers": layers,
            "handles": [
                _handles(name, points, scene.state, panel, drawn.to_page[panel])
                for name, points in self.points.items()
                for panel in points.panels
            ],
            "sentence": notes.sentence,
            "readouts": list(notes.readouts.items()),
            "table": notes.rows(self.conventions.number),
            "tableBelow": scene.table and not self._is_beside_table(scene),
            "description": "\n".join([*map(self._describe, self.sheet.axes), *notes.lines()]),
            "failed": drawn.error is not None,
            "pinnable": bool(drawn.lines),
        }
        return frame, drawn

    def _size(self, scene: Scene) -> tuple[float, float]:
        width, height = self.size
        if scene.narrow:
            height += _LEGEND_BELOW
            if width > _NARROW and abreast(self.panels) > 1:
                height += _PANEL_BELOW * (sum(stacked_heights(self.panels).values()) - 1)
            return min(width, _NARROW), round(height, 2)
        return width * (_BESIDE_TABLE if self._is_beside_table(scene) else 1), height

    def _is_beside_table(self, scene: Scene) -> bool:
        """Three panels cannot be squeezed any further, so their table goes below them."""
        has_room = self.made_for_table or abreast(self.panels) < 3
        return scene.table and has_room and not scene.narrow

    def _describe(self, ax: Any) -> str:
        roles = dict.fromkeys(filter(None, (artist.get_gid() for artist in ax.get_children())))
        parts = [
            ax.get_label() or ax.get_title(),
            ax.get_xlabel() and ax.get_ylabel() and f"{ax.get_ylabel()} against {ax.get_xlabel()}",
            not ax.get_label() and roles and f"Showing {self.conventions.label(', '.join(roles))}",
        ]
        return " ".join(f"{part.rstrip('.')}." for part in parts if part) or "A figure."

    def covering(self, scene: Scene) -> Scene:
        """The scene with its held limits grown around points that were dragged beyond them.

        Equal-scale axes show more than their held limits, but how much depends on their shape,
        which the table changes.
        """
        held = dict(scene.held)
        for name, points in self.points.items():
            for panel in held.keys() & set(points.panels):
                limits = np.array(held[panel], dtype=float)
                for ends, values in zip(limits, coordinates(scene.state[name]).T, strict=False):
                    room = 0.03 * (ends[1] - ends[0])
                    if room > 0 and (values.min() < ends[0] or values.max() > ends[1]):
                        ends[:] = (
                            min(ends[0], values.min() - room),
                            max(ends[1], values.max() + room),
                        )
                held[panel] = (tuple(limits[0]), tuple(limits[1]))
        return replace(scene, held=held)

    def figure(
        self, scene: Scene, *, caption: bool = False, sentence: str = ""
    ) -> tuple[Figure, Notes]:
        """A new figure of the scene. A view's fault is raised, unless it is a ValueError.

        `sentence` takes the place of the view's own.
        """
        sheet = ReusedFigure(self.panels, self.size)
        with settings_put_back():
            drawn = self.paint(self.covering(scene) if scene.table else scene, sheet)
        if drawn.error and not isinstance(drawn.error, ValueError):
            raise drawn.error
        drawn.notes.sentence = sentence or drawn.notes.sentence
        if caption or drawn.error:
            width = int(self.size[0] * 12.5)
            lines = [part for line in drawn.notes.lines() for part in textwrap.wrap(line, width)]
            y, va = (0.5, "center") if drawn.error and not caption else (-0.02, "top")
            sheet.figure.text(0.02, y, "\n".join(lines), va=va, size=10, parse_math=False)
        if caption:
            box = {"boxstyle": "round,pad=0.25", "facecolor": "#fff3cd", "edgecolor": "#c9a227"}
            sheet.figure.text(0.5, 1.03, _STILL, ha="center", va="bottom", size=12, bbox=box)
        for legend in sheet.figure.legends:  # or a tight savefig moves it down onto the caption
            legend.set_bbox_to_anchor((0, 0, 1, 1), sheet.figure.transFigure)
        sheet.figure.set_dpi(100)
        return sheet.figure, drawn.notes


def _pin(scene: Scene, sheet: ReusedFigure, looks: Mapping[str, Mapping[str, Any]]) -> None:
    for index, role, xy in scene.pinned:
        sheet.axes[index].add_artist(Line2D(*xy.T, **looks[role], zorder=2, gid="pinned"))
    if scene.pinned and sheet.unlisted:  # no legend has taken its entry
        ax, line = sheet.axes[scene.pinned[0][0]], Line2D([], [], **next(iter(looks.values())))
        ax.add_artist(Legend(ax, [line], ["pinned fit"], loc="upper right", edgecolor="none"))


def _to_page(ax: Any) -> Transform:
    """A copy that later frames leave alone, which `transData.frozen()` is not on log axes."""
    box = (ax.transLimits + ax.transAxes + ax.figure.transFigure.inverted()).frozen()
    scales = ax.xaxis.get_transform(), ax.yaxis.get_transform()
    linear = all(scale.is_affine for scale in scales)
    return box if linear else blended_transform_factory(*scales) + box


def _raiser(error: Exception) -> Callable[..., None]:
    def view(*_: Any, **__: Any) -> None:
        raise error

    return view


def _handles(
    name: str, points: Points, state: Mapping[str, Any], panel: int, to_page: Transform
) -> dict[str, Any]:
    rows = movable(points, state[name])
    P = coordinates(state[name])[rows, :2]
    places = to_page.transform(np.pad(P, [(0, 0), (0, 2 - P.shape[1])])) if rows else P
    return {
        "name": name,
        "panel": panel,
        "noun": points.name,
        "body": points.body,
        "rows": rows,
        "places": np.nan_to_num(places).round(5).tolist(),
        "values": P.tolist(),
        "labels": [str(label) for label in state[points.labels]] if points.labels else None,
    }


def figure_bytes(figure: Figure, kind: str, dpi: int = 200) -> bytes:
    out = io.BytesIO()
    figure.savefig(out, format=kind, dpi=dpi, bbox_inches="tight", pad_inches=0.05)
    return out.getvalue()
