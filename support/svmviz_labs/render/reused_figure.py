"""A figure that is as good as new at the start of every frame, at a small part of the cost.

After a frame the figure is put back from a snapshot. What the view changed, beside adding marks,
is the key under which the layout and the markup of axes and legends are kept. A frame whose changes
cannot be described is laid out and drawn in full, and the next one gets a new figure.
"""

import warnings
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import matplotlib as mpl
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.text import Annotation, Text

from svmviz_labs.render.layout import is_crossed, lay_out, limits, titles
from svmviz_labs.render.outside import settings
from svmviz_labs.render.panel import Panels, add_panels
from svmviz_labs.render.snapshot import Snapshot, UnknownError
from svmviz_labs.render.svg import Part, SvgRenderer, layer
from svmviz_labs.scene import Limits

_MOST_KEPT = 300
_COMMON = (Line2D, Text)  # marks whose look is all in their own attributes


class ReusedFigure:
    """One frame is the view's drawing inside `blank`, then `settle`, then `layers` or `figure`."""

    def __init__(
        self, panels: Panels, size: tuple[float, float], *, narrow: bool = False, label: str = ""
    ) -> None:
        self.panels, self.size, self.narrow, self.label = panels, size, narrow, label
        self._start()

    def _start(self) -> None:
        # The browser draws a lab's text in its own fonts: a glyph that matplotlib lacks is no loss.
        warnings.filterwarnings("ignore", r"Glyph \d+ .* missing from", module=r"svmviz_labs\.")
        self._settings = settings()
        self.figure = Figure(self.size, dpi=72, layout="constrained", label=self.label)
        self.figure.set_layout_engine("none")  # `settle` runs it, and only when it must
        FigureCanvasAgg(self.figure).get_renderer()
        self.axes = add_panels(self.figure, self.panels, stacked=self.narrow)
        self._pen = SvgRenderer(*map(float, self.figure.bbox.size))
        known = {id(each): each for each in (self.figure, *self.axes)}
        self._snapshots: dict[Any, Snapshot] = {}
        for owner in (*self.axes, self.figure):
            self._snapshots[owner] = Snapshot(owner, known)
            known = self._snapshots[owner].known
        self._last: dict[Hashable, Part] = {}
        self._kept: dict[Hashable, Any] = {}
        self._changes: dict[Any, Hashable] | None = {}  # by panel and legend; None if unknown
        self.unlisted: list[Any] = []  # the entries that no legend has taken yet

    @contextmanager
    def blank(self, held: dict[int, Limits], entries: Sequence[Any] = ()) -> Iterator[None]:
        """New axes to draw on. The first legend from `plots` also gets these `entries`."""
        if self._changes is None or not self._has_same_settings():
            self._start()
        self._changes = None
        for snapshot in self._snapshots.values():
            snapshot.restore()
        for index, (xlim, ylim) in held.items():
            self.axes[index].set_xlim(xlim)
            self.axes[index].set_ylim(ylim)
        self.unlisted = list(entries)
        self._legends: dict[Legend, tuple[Hashable, Snapshot]] = {}
        self.figure.keep_legend = self._keep_legend  # type: ignore[attr-defined]
        try:
            yield
        except Exception:  # a state with no answer is common, and need not cost a new figure
            vars(self.figure).pop("keep_legend")
            with suppress(UnknownError):
                self._changes = self._describe()
            raise
        vars(self.figure).pop("keep_legend")

    def _has_same_settings(self) -> bool:
        return dict.__eq__(mpl.rcParams, self._settings)

    def _recall(self, key: Hashable, work: Callable[[], Any]) -> Any:
        self._kept[key] = value = self._kept.pop(key, None) or work()
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        return value

    def _keep_legend(self, make: Callable[..., Legend], ax: Axes, pairs: Any, below: bool) -> None:
        """Do what `make(ax, pairs, below)` does, which costs more than the rest of a frame."""
        pairs, self.unlisted = [*pairs, *self.unlisted], []
        below = below or (self.narrow and not self.figure.legends)
        whole = self._snapshots[self.figure]

        def new() -> tuple[Legend, Snapshot]:
            legend = make(ax, pairs, below)
            return legend, Snapshot(legend, whole.known)

        try:
            paper = (self.figure.bbox.bounds, self.figure.get_facecolor())
            key = (make, whole.describe((ax, pairs, below), {}), paper)
        except UnknownError:
            key = None
        if key is None or not self._has_same_settings():
            make(ax, pairs, below)
            return
        legend, snapshot = self._recall(key, new)
        snapshot.restore()
        self._legends[legend] = (key, snapshot)
        if not below:
            ax.legend_ = legend
        elif legend not in self.figure.legends:
            self.figure.legends.append(legend)

    def added(self, ax: Axes) -> list[Artist]:
        """What the view drew on `ax`, legends aside."""
        own = {*ax.spines.values(), ax.xaxis, ax.yaxis, ax.patch, *titles(ax)}
        return [a for a in ax.get_children() if a not in own and not isinstance(a, Legend)]

    def settle(self) -> None:
        """Find what the view changed, and lay the figure out."""
        self.figure.set_dpi(72)
        for ax in self.axes:
            limits(ax)  # matplotlib puts off scaling the axes until it is asked
            for artist in self.added(ax):  # labels and legends decide the layout, never the data
                artist.set_in_layout(artist in ax.child_axes)
        try:
            changes = self._describe()
        except UnknownError:
            lay_out(self.figure, self.axes, lambda _, work: work())
            return
        # Each description gets a short name, because a key is hashed whenever it is used.
        changes = {owner: self._recall(key, object) for owner, key in changes.items()}
        looks = tuple(changes.values())
        lay_out(self.figure, self.axes, lambda key, work: self._recall((looks, key), work))
        self._changes = changes

    def _describe(self) -> dict[Any, Hashable]:
        whole = self._snapshots[self.figure]
        if not self._has_same_settings() or whole.changes():
            raise UnknownError("the figure itself")
        if self.figure.bbox.bounds != (0, 0, self._pen.width, self._pen.height):
            raise UnknownError("the figure's size")
        changes: dict[Any, Hashable] = {}
        legends = list(self.figure.legends)
        for ax in self.axes:
            if not _stands_alone(ax):
                raise UnknownError(ax)
            # Titles are drawn anew in every frame, and the layout reads their words itself.
            words = {title: title.get_text() for title in titles(ax)}
            for title in words:
                title.set_text("")
            try:
                changes[ax] = (ax, self._snapshots[ax].changes())
            finally:
                for title, text in words.items():
                    title.set_text(text)
            legends += [child for child in ax.get_children() if isinstance(child, Legend)]
        for legend in legends:
            if _avoids_marks(legend):  # drawn anew, like a mark
                if legend.get_bbox_to_anchor() is not legend.parent.bbox:
                    raise UnknownError(legend)
                legend.set_in_layout(False)
                continue
            if legend in self._legends:
                key, snapshot = self._legends[legend]
                look: Hashable = (key, snapshot.changes())
            else:
                look = whole.describe(legend, {})
            changes[legend] = (look, legend.get_bbox_to_anchor().bounds)
        return changes

    def layers(self) -> list[str]:
        """SVG for the backdrop, the view's marks and the legends, in matplotlib's own order."""
        if self._changes is None:
            return [
                "",
                layer([SvgRenderer(*map(float, self.figure.bbox.size)).part(self.figure)]),
                "",
            ]
        backdrop, marks, legends = [], [], []  # type: ignore[var-annotated]
        boxes = tuple(ax.bbox.bounds for ax in self.axes)
        last, self._last = self._last, {}
        for ax in self.axes:
            keys = _keys(ax, self._changes[ax])
            setting = (self._changes[ax], limits(ax), boxes)
            into = backdrop
            for artist in _drawing_order(ax):
                if isinstance(artist, Legend):
                    beside = not ax.bbox.overlaps(artist.get_bbox_to_anchor())
                    (legends if beside else marks).append(self._legend(artist))
                    into = marks
                elif artist in keys:
                    into.append(self._recall(keys[artist], partial(self._pen.part, artist)))
                else:
                    marks.append(self._mark(artist, ax, setting, last))
                    into = marks
        legends += map(self._legend, sorted(self.figure.legends, key=Artist.get_zorder))
        return [layer(backdrop), layer(marks), layer(legends)]

    def _mark(self, artist: Artist, ax: Axes, setting: Hashable, last: dict[Any, Part]) -> Part:
        """A mark's markup, which is that of its double in the last frame, if it had one."""
        place = artist.get_transform() if type(artist) in _COMMON else None
        if place is ax.transData or place is ax.transAxes:
            with suppress(UnknownError):
                key = (setting, self._snapshots[self.figure].describe(artist, {}))
                self._last[key] = part = last.get(key) or self._pen.part(artist)
                return part
        return self._pen.part(artist)

    def _legend(self, legend: Legend) -> Part:
        draw = partial(self._pen.part, legend)
        if not self._changes or legend not in self._changes:
            return draw()
        boxes = (legend.get_bbox_to_anchor().bounds, legend.parent.bbox.bounds)
        return self._recall((self._changes[legend], boxes), draw)


def _stands_alone(ax: Any) -> bool:
    """False if the panel leans on something that is outside its snapshot, or set by drawing."""
    shared = [ax.get_shared_x_axes().get_siblings(ax), ax.get_shared_y_axes().get_siblings(ax)]
    if ax.child_axes or ax.get_axes_locator() or ax.get_gid() or ax.zorder or shared != [[ax]] * 2:
        return False
    notes = [text for text in ax.texts if isinstance(text, Annotation)]
    return all(isinstance(at, str) for note in notes for at in (note.xycoords, note.anncoords))


def _avoids_marks(legend: Any) -> bool:
    return getattr(legend, "_loc", 0) == 0  # "best"; matplotlib has no public way to ask


def _keys(ax: Axes, changes: Hashable) -> dict[Artist, Hashable]:
    """All that the markup of each of a panel's own parts depends on."""
    look, (xlim, ylim) = (changes, ax.bbox.bounds), limits(ax)
    spines = ax.spines.items()
    keys: dict[Artist, Hashable] = {spine: (look, side, xlim, ylim) for side, spine in spines}
    crossed = is_crossed(ax)  # only then does an axis need the other one's limits
    keys[ax.xaxis] = (look, "x", xlim, crossed and ylim)
    keys[ax.yaxis] = (look, "y", ylim, crossed and xlim)
    for place, title in enumerate(titles(ax)):
        keys[title] = (look, place, title.get_text(), title.get_position())
    return keys | {ax.patch: look}


def _drawing_order(ax: Axes) -> list[Artist]:
    """What `ax.draw` would draw."""
    framed = ax.axison and ax.get_frame_on()
    skip: set[Artist] = {ax.patch, *(title for title in titles(ax) if not title.get_text())}
    skip.update(() if framed else ax.spines.values(), () if ax.axison else (ax.xaxis, ax.yaxis))
    shown = [child for child in ax.get_children() if child.get_visible() and child not in skip]
    return ([ax.patch] * framed + sorted(shown, key=Artist.get_zorder)) * ax.get_visible()
