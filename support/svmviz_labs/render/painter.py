"""Run a view on a scene, and turn the result into a picture for the page or a figure to keep."""

import io
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.transforms import Transform, blended_transform_factory

from svmviz_labs.conventions import Conventions
from svmviz_labs.messages import Handles, Picture
from svmviz_labs.points import Points, coordinates, movable
from svmviz_labs.render.global_state import PyplotGuard, rc_params_restored
from svmviz_labs.render.layout import limits
from svmviz_labs.render.notes import Notes
from svmviz_labs.render.panel import Panels, enlarge_text, most_in_a_row, stacked_heights
from svmviz_labs.render.reused_figure import ReusedFigure, added_artists
from svmviz_labs.scene import Limits, PinnedLines, Scene, State

# The label of the figure that a page shows, by which a view can tell it from a still picture.
LIVE = "live"
# While the solution is hidden, an artist with a gid shows only if that begins with one of these.
_NEVER_HIDDEN = ("point", "given", "grip", "hand", "pinned")
_STILL = "This is a still picture. To make it live, run its cell, or Run ▸ Run All Cells."
_BESIDE_TABLE = 0.62  # the share of the width that the picture keeps when the table is beside it
# On a narrow page, in inches: the picture's width, and the height that each thing below adds.
_NARROW = 5.3
_LEGEND_BELOW = 0.7
_PANEL_BELOW = 1.7


@dataclass
class PaintResult:
    """What one run of the view left behind, beside its artists. Lists have an item per panel."""

    notes: Notes
    fixed_limits: dict[int, Limits]  # of the panels with handles, before equal scales widened them
    to_page: list[Transform]  # from data to fractions of the figure
    limits: list[np.ndarray]
    equal_scales: list[bool]
    pinnable: PinnedLines
    error: Exception | None


@dataclass
class Painter:
    view: Callable[..., object]
    points: dict[str, Points]
    panels: Panels
    size: tuple[float, float]
    conventions: Conventions
    made_for_table: bool = False  # if not, an open table takes the place of the legend
    slide_size: tuple[float, float] | None = None  # on a slide, the most inches for a picture
    live: ReusedFigure | None = None  # the figure of the page's pictures
    pyplot_guard: PyplotGuard = field(default_factory=PyplotGuard)

    def picture(self, scene: Scene) -> tuple[Picture, PaintResult]:
        """All that the browser needs to show a scene."""
        size = self._live_size(scene)
        if self.live is None or (self.live.size, self.live.narrow) != (size, scene.narrow):
            self.live = ReusedFigure(self.panels, size, narrow=scene.narrow, label=LIVE)
        with rc_params_restored():
            try:
                result = self._paint(scene, self.live)
                layers = self.live.layers()
            except Exception as error:  # some faults, bad mathtext for one, wait until the drawing
                result = self._paint(scene, self.live, error)
                layers = self.live.layers()
        handles = []
        for name, points in self.points.items():
            for panel in points.panels:
                handles.append(_handles(name, points, scene.state, panel, result.to_page[panel]))
        notes = result.notes
        picture: Picture = {
            "size": list(map(float, self.live.figure.bbox.size)),
            "layers": layers,
            "handles": handles,
            "sentence": notes.sentence,
            "readouts": list(notes.readouts.items()),
            "table": notes.rows(self.conventions),
            "tableBelow": scene.table and not self._is_beside_table(scene),
            "description": "\n".join([*map(self._describe, self.live.axes), *notes.lines()]),
            "failed": result.error is not None,
            "pinnable": bool(result.pinnable),
        }
        return picture, result

    def figure(
        self, scene: Scene, *, caption: bool = False, sentence: str = ""
    ) -> tuple[Figure, Notes]:
        """A new figure of the scene. A view's fault is raised, unless it is a ValueError.

        `sentence` takes the place of the view's own.
        """
        target = ReusedFigure(self.panels, self.size)
        with rc_params_restored():
            result = self._paint(self.with_points_in_view(scene) if scene.table else scene, target)
        if result.error and not isinstance(result.error, ValueError):
            raise result.error
        figure, notes = target.figure, result.notes
        notes.sentence = sentence or notes.sentence
        if caption:
            _write_notes(figure, notes, self.size[0], y=-0.02, va="top")
            box = {"boxstyle": "round,pad=0.25", "facecolor": "#fff3cd", "edgecolor": "#c9a227"}
            figure.text(0.5, 1.03, _STILL, ha="center", va="bottom", size=12, bbox=box)
        elif result.error:
            _write_notes(figure, notes, self.size[0], y=0.5, va="center")
        for legend in figure.legends:  # or a tight savefig moves it down onto the caption
            legend.set_bbox_to_anchor((0, 0, 1, 1), figure.transFigure)
        figure.set_dpi(100)
        return figure, notes

    def with_points_in_view(self, scene: Scene) -> Scene:
        """The scene with its fixed limits grown around points that were dragged beyond them.

        Equal-scale axes show more than their fixed limits, but how much depends on their shape,
        which the table changes.
        """
        fixed = dict(scene.fixed_limits)
        for name, points in self.points.items():
            for panel in fixed.keys() & set(points.panels):
                fixed[panel] = _grown(fixed[panel], coordinates(scene.state[name]))
        return replace(scene, fixed_limits=fixed)

    def _paint(
        self, scene: Scene, target: ReusedFigure, error: Exception | None = None
    ) -> PaintResult:
        """Run the view, apply the reader's tools, and lay out. Given an error, show that."""
        pinned_entries = [self.conventions.pinned_entry] if scene.pinned else []
        if error is None:
            try:
                with target.cleared(scene.fixed_limits, pinned_entries):
                    notes = self._run_view(scene, target)
            except Exception as caught:
                error = caught
        if error is not None:
            notes = Notes.of_error(error)
            with target.cleared(scene.fixed_limits, pinned_entries):
                self._draw_bare_points(scene, target.axes)
        fixed = self._limits_to_fix(scene, target.axes)
        pinnable = self._pinnable_lines(target.axes)
        if scene.hidden and not error:
            notes = Notes("The solution is hidden. What do you expect to see?")
            _hide_solution(target.axes)
        if self._is_beside_table(scene) and target is self.live and not self.made_for_table:
            for ax in target.axes:
                if ax.legend_:
                    target.pending_entries = pinned_entries
                ax.legend_ = None
        self._draw_pinned(scene, target)
        target.lay_out()
        return PaintResult(
            notes,
            fixed,
            [_to_page(ax) for ax in target.axes],
            [np.array(limits(ax)) for ax in target.axes],
            [ax.get_aspect() == 1 for ax in target.axes],
            pinnable,
            error,
        )

    def _run_view(self, scene: Scene, target: ReusedFigure) -> Notes:
        # Arrays in the state are read-only; pandas objects cannot be made so, and are copied.
        state = {
            name: value.copy() if isinstance(value, pd.DataFrame | pd.Series) else value
            for name, value in scene.state.items()
        }
        with self.pyplot_guard.watch():
            returned = self.view(target.axes[0] if self.panels == 1 else target.axes, **state)
        if self.slide_size and target is self.live:
            for ax in target.axes:
                enlarge_text(ax)
        return Notes.of_view(returned, self.conventions)

    def _draw_bare_points(self, scene: Scene, axes: list[Axes]) -> None:
        """For a view that failed, so that the move that caused the error can be taken back."""
        for name, points in self.points.items():
            P = coordinates(scene.state[name])
            if P.shape[1] <= 2:
                for panel in points.panels:
                    axes[panel].plot(*_in_plane(P).T, "o", color="#707070", gid="points")
        if not self.points:
            for ax in axes:
                ax.set_axis_off()

    def _limits_to_fix(self, scene: Scene, axes: list[Axes]) -> dict[int, Limits]:
        fixed = {}
        for name, points in self.points.items():
            if movable(points, scene.state[name]):
                for panel in points.panels:
                    fixed[panel] = scene.fixed_limits.get(panel) or limits(axes[panel])
        return fixed

    def _pinnable_lines(self, axes: list[Axes]) -> PinnedLines:
        found = []
        for panel, ax in enumerate(axes):
            for line in ax.lines:
                if line.get_gid() in self.conventions.pinned:
                    found.append((panel, str(line.get_gid()), np.asarray(line.get_xydata())))
        return tuple(found)

    def _draw_pinned(self, scene: Scene, target: ReusedFigure) -> None:
        for panel, gid, xy in scene.pinned:
            style = self.conventions.pinned[gid]
            target.axes[panel].add_artist(Line2D(*xy.T, **style, zorder=2, gid="pinned"))
        for style, label in target.pending_entries:  # no legend of the view's has taken it
            ax = target.axes[scene.pinned[0][0]]
            line = Line2D([], [], **style)
            ax.add_artist(Legend(ax, [line], [label], loc="upper right", edgecolor="none"))

    def _live_size(self, scene: Scene) -> tuple[float, float]:
        width, height = self.size
        if scene.narrow:
            height += _LEGEND_BELOW
            if width > _NARROW and most_in_a_row(self.panels) > 1:
                height += _PANEL_BELOW * (sum(stacked_heights(self.panels).values()) - 1)
            width, height = min(width, _NARROW), round(height, 2)
        elif self._is_beside_table(scene):
            width *= _BESIDE_TABLE
        if self.slide_size:
            return min(width, self.slide_size[0]), min(height, self.slide_size[1])
        return width, height

    def _is_beside_table(self, scene: Scene) -> bool:
        """Three panels cannot be squeezed any further, so their table goes below them."""
        can_shrink = self.made_for_table or most_in_a_row(self.panels) < 3
        return scene.table and can_shrink and not scene.narrow

    def _describe(self, ax: Axes) -> str:
        """A panel in words, for a screen reader."""
        parts = [str(ax.get_label()) or ax.get_title()]
        if ax.get_xlabel() and ax.get_ylabel():
            parts.append(f"{ax.get_ylabel()} against {ax.get_xlabel()}")
        gids = dict.fromkeys(filter(None, (artist.get_gid() for artist in ax.get_children())))
        if gids and not ax.get_label():
            parts.append(f"Showing {self.conventions.label(', '.join(gids))}")
        return " ".join(f"{part.rstrip('.')}." for part in parts if part) or "A figure."


def _hide_solution(axes: list[Axes]) -> None:
    for ax in axes:
        ax.set_label("")
        if ax.title.get_gid():
            ax.title.set_text(" ")
        for artist in added_artists(ax):
            gid = artist.get_gid()
            if gid and not gid.startswith(_NEVER_HIDDEN):
                artist.remove()


def _write_notes(figure: Figure, notes: Notes, inches: float, y: float, va: str) -> None:
    text = "\n".join(textwrap.fill(line, int(inches * 12.5)) for line in notes.lines())
    figure.text(0.02, y, text, va=va, size=10, parse_math=False)


def _grown(fixed: Limits, P: np.ndarray) -> Limits:
    grown = list(fixed)
    for axis, ((low, high), values) in enumerate(zip(fixed, P.T, strict=False)):
        pad = 0.03 * (high - low)
        if pad > 0 and (values.min() < low or values.max() > high):
            grown[axis] = (min(low, values.min() - pad), max(high, values.max() + pad))
    return grown[0], grown[1]


def _in_plane(P: np.ndarray) -> np.ndarray:
    """Points with one column lie at height 0."""
    return np.pad(P, [(0, 0), (0, 2 - P.shape[1])])


def _to_page(ax: Any) -> Transform:
    """A copy that later frames leave alone, which `transData.frozen()` is not on log axes."""
    box = (ax.transLimits + ax.transAxes + ax.figure.transFigure.inverted()).frozen()
    scales = ax.xaxis.get_transform(), ax.yaxis.get_transform()
    linear = all(scale.is_affine for scale in scales)
    return box if linear else blended_transform_factory(*scales) + box


def _handles(name: str, points: Points, state: State, panel: int, to_page: Transform) -> Handles:
    rows = movable(points, state[name])
    P = coordinates(state[name])[rows, :2]
    places = to_page.transform(_in_plane(P)) if rows else P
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
