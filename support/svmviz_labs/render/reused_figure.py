"""A figure that is as good as new at the start of every frame, at a small part of the cost.

After a frame the figure is restored from a snapshot. What the view changed, beside adding marks, is
the key under which the layout and the markup of axes and legends are cached. A frame whose changes
cannot be described is laid out and drawn in full, and the next one gets a new figure.
"""

import warnings
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.text import Annotation, Text

from svmviz_labs.conventions import LegendEntry
from svmviz_labs.render.global_state import rc_params, rc_params_are
from svmviz_labs.render.layout import Layout, has_moved_spine, limits, titles
from svmviz_labs.render.panel import Panels, add_panels
from svmviz_labs.render.snapshot import Snapshot, UndescribableError
from svmviz_labs.render.svg import Fragment, SvgRenderer, layer
from svmviz_labs.scene import Limits

T = TypeVar("T")
_CACHE_SIZE = 300
_SIMPLE_MARKS = (Line2D, Text)  # their look is all in their own attributes


class ReusedFigure:
    """For one frame: draw inside `cleared`, call `lay_out`, then take `layers` or `figure`."""

    def __init__(
        self, panels: Panels, size: tuple[float, float], *, narrow: bool = False, label: str = ""
    ) -> None:
        self.panels, self.size, self.narrow, self.label = panels, size, narrow, label
        self._new_figure()

    def _new_figure(self) -> None:
        # The browser draws a lab's text in its own fonts: a glyph that matplotlib lacks is no loss.
        warnings.filterwarnings("ignore", r"Glyph \d+ .* missing from", module=r"svmviz_labs\.")
        self._rc_params = rc_params()
        self.figure = Figure(self.size, dpi=72, layout="constrained", label=self.label)
        self.figure.set_layout_engine("none")  # `lay_out` runs it, and only when it must
        FigureCanvasAgg(self.figure).get_renderer()
        self.axes = add_panels(self.figure, self.panels, stacked=self.narrow)
        self._renderer = SvgRenderer(*self.figure.bbox.size)
        known: dict[int, object] = {id(each): each for each in (self.figure, *self.axes)}
        self._snapshots: dict[Artist, Snapshot] = {}
        for owner in (*self.axes, self.figure):
            self._snapshots[owner] = Snapshot(owner, known)
            known = self._snapshots[owner].known
        self._marks: dict[Hashable, Fragment] = {}  # the simple marks of the last frame
        self._cache: dict[Hashable, Any] = {}
        self._changes: dict[Artist, Hashable] | None = {}  # by panel and legend; None if unknown

    @contextmanager
    def cleared(self, fixed: dict[int, Limits], entries: Sequence[LegendEntry]) -> Iterator[None]:
        """Empty axes to draw on. The first legend from `figure.keep_legend` also gets `entries`."""
        if self._changes is None or not rc_params_are(self._rc_params):
            self._new_figure()
        self._changes = None
        for snapshot in self._snapshots.values():
            snapshot.restore()
        for panel, (xlim, ylim) in fixed.items():
            self.axes[panel].set_xlim(xlim)
            self.axes[panel].set_ylim(ylim)
        self.pending_entries = entries  # which no legend has taken yet
        self._legends: dict[Legend, tuple[Hashable, Snapshot]] = {}
        # For code that makes legends, and looks for this: see `legend` in svmviz/plots/style.py.
        self.figure.keep_legend = self._keep_legend  # type: ignore[attr-defined]
        try:
            yield
        except Exception:  # a state with no answer is common, and need not cost a new figure
            vars(self.figure).pop("keep_legend")
            with suppress(UndescribableError):
                self._changes = self._describe_changes()
            raise
        vars(self.figure).pop("keep_legend")

    def lay_out(self) -> None:
        """Find what the view changed, and place the panels."""
        self.figure.set_dpi(72)
        for ax in self.axes:
            limits(ax)  # matplotlib puts off scaling the axes until it is asked
            for artist in added_artists(ax):  # labels and legends decide the layout, never the data
                artist.set_in_layout(artist in ax.child_axes)
        try:
            changes = self._describe_changes()
        except UndescribableError:
            Layout(self.figure, self.axes, lambda _, compute: compute()).apply()
            return
        # A token stands for each long description, because a key is hashed whenever it is used.
        changes = {owner: self._cached(key, object) for owner, key in changes.items()}
        tokens = tuple(changes.values())
        Layout(self.figure, self.axes, lambda key, run: self._cached((tokens, key), run)).apply()
        self._changes = changes

    def layers(self) -> list[str]:
        """SVG for the backdrop, the view's marks and the legends, in matplotlib's own order."""
        if self._changes is None:
            whole = SvgRenderer(*self.figure.bbox.size).fragment(self.figure)
            return ["", layer([whole]), ""]
        backdrop: list[Fragment] = []
        marks: list[Fragment] = []
        legends: list[Fragment] = []
        boxes = tuple(ax.bbox.bounds for ax in self.axes)
        last_marks = self._marks
        self._marks = {}
        for ax in self.axes:
            keys = _decoration_keys(ax, self._changes[ax])
            panel_key = (self._changes[ax], limits(ax), boxes)
            decorations = backdrop  # until a mark is drawn, which later ones must lie over
            for artist in _drawing_order(ax):
                if artist in keys:
                    draw = partial(self._renderer.fragment, artist)
                    decorations.append(self._cached(keys[artist], draw))
                    continue
                decorations = marks
                if not isinstance(artist, Legend):
                    marks.append(self._draw_mark(artist, ax, panel_key, last_marks))
                elif ax.bbox.overlaps(artist.get_bbox_to_anchor()):
                    marks.append(self._draw_legend(artist))
                else:
                    legends.append(self._draw_legend(artist))
        legends += map(self._draw_legend, sorted(self.figure.legends, key=Artist.get_zorder))
        return [layer(backdrop), layer(marks), layer(legends)]

    def _cached(self, key: Hashable, compute: Callable[[], T]) -> T:
        """The value that was used longest ago makes way."""
        value = self._cache.pop(key, None) or compute()
        self._cache[key] = value
        if len(self._cache) > _CACHE_SIZE:
            del self._cache[next(iter(self._cache))]
        return value

    def _keep_legend(
        self, make: Callable[..., Legend], ax: Axes, entries: Sequence[LegendEntry], below: bool
    ) -> None:
        """Do what `make(ax, entries, below)` does, which costs more than the rest of a frame."""
        entries = [*entries, *self.pending_entries]
        self.pending_entries = []
        below = below or (self.narrow and not self.figure.legends)
        whole = self._snapshots[self.figure]

        def new() -> tuple[Legend, Snapshot]:
            legend = make(ax, entries, below)
            return legend, Snapshot(legend, whole.known)

        try:
            background = (self.figure.bbox.bounds, self.figure.get_facecolor())
            key = (make, whole.describe((ax, entries, below), {}), background)
        except UndescribableError:
            key = None
        if key is None or not rc_params_are(self._rc_params):
            make(ax, entries, below)
            return
        legend, snapshot = self._cached(key, new)
        snapshot.restore()
        self._legends[legend] = (key, snapshot)
        if not below:
            ax.legend_ = legend
        elif legend not in self.figure.legends:
            self.figure.legends.append(legend)

    def _describe_changes(self) -> dict[Artist, Hashable]:
        if not rc_params_are(self._rc_params) or self._snapshots[self.figure].changes():
            raise UndescribableError("the figure itself")
        if self.figure.bbox.bounds != (0, 0, self._renderer.width, self._renderer.height):
            raise UndescribableError("the figure's size")
        changes: dict[Artist, Hashable] = {}
        legends = list(self.figure.legends)
        for ax in self.axes:
            changes[ax] = self._describe_panel(ax)
            legends += [child for child in ax.get_children() if isinstance(child, Legend)]
        for legend in legends:
            if not _avoids_marks(legend):
                changes[legend] = self._describe_legend(legend)
            elif legend.get_bbox_to_anchor() is legend.parent.bbox:
                legend.set_in_layout(False)  # it is drawn anew in every frame, like a mark
            else:
                raise UndescribableError(legend)
        return changes

    def _describe_panel(self, ax: Axes) -> Hashable:
        if not _is_self_contained(ax):
            raise UndescribableError(ax)
        # Titles are drawn anew in every frame, and the layout reads their words itself.
        texts = {title: title.get_text() for title in titles(ax)}
        for title in texts:
            title.set_text("")
        try:
            return ax, self._snapshots[ax].changes()
        finally:
            for title, text in texts.items():
                title.set_text(text)

    def _describe_legend(self, legend: Legend) -> Hashable:
        anchor = legend.get_bbox_to_anchor().bounds
        if legend not in self._legends:
            return self._snapshots[self.figure].describe(legend, {}), anchor
        key, snapshot = self._legends[legend]
        return key, snapshot.changes(), anchor

    def _draw_mark(
        self, artist: Artist, ax: Axes, panel_key: Hashable, last_marks: dict[Hashable, Fragment]
    ) -> Fragment:
        """A mark's markup, which is taken from the last frame if that had an equal mark."""
        transform = artist.get_transform() if type(artist) in _SIMPLE_MARKS else None
        if transform is ax.transData or transform is ax.transAxes:
            with suppress(UndescribableError):
                key = (panel_key, self._snapshots[self.figure].describe(artist, {}))
                fragment = last_marks.get(key) or self._renderer.fragment(artist)
                self._marks[key] = fragment
                return fragment
        return self._renderer.fragment(artist)

    def _draw_legend(self, legend: Legend) -> Fragment:
        draw = partial(self._renderer.fragment, legend)
        if not self._changes or legend not in self._changes:
            return draw()
        boxes = (legend.get_bbox_to_anchor().bounds, legend.parent.bbox.bounds)
        return self._cached((self._changes[legend], boxes), draw)


def added_artists(ax: Axes) -> list[Artist]:
    """The view's marks: what it drew on `ax`, legends aside."""
    decorations = {*ax.spines.values(), ax.xaxis, ax.yaxis, ax.patch, *titles(ax)}
    return [a for a in ax.get_children() if a not in decorations and not isinstance(a, Legend)]


def _is_self_contained(ax: Any) -> bool:
    """False if the panel depends on something that is outside its snapshot, or set by drawing."""
    groups = (ax.get_shared_x_axes(), ax.get_shared_y_axes())
    is_shared = any(group.get_siblings(ax) != [ax] for group in groups)
    if is_shared or ax.child_axes or ax.get_axes_locator() or ax.get_gid() or ax.zorder:
        return False
    annotations = [text for text in ax.texts if isinstance(text, Annotation)]
    return all(isinstance(a.xycoords, str) and isinstance(a.anncoords, str) for a in annotations)


def _avoids_marks(legend: Legend) -> bool:
    return getattr(legend, "_loc", 0) == 0  # "best"; matplotlib has no public way to ask


def _decoration_keys(ax: Axes, changes: Hashable) -> dict[Artist, Hashable]:
    """All that the markup of a panel's background, spines, axes and titles depends on."""
    look = (changes, ax.bbox.bounds)
    xlim, ylim = limits(ax)
    keys: dict[Artist, Hashable] = {ax.patch: look}
    for side, spine in ax.spines.items():
        keys[spine] = (look, side, xlim, ylim)
    both_limits = (xlim, ylim) if has_moved_spine(ax) else None  # each axis's place needs the other
    keys[ax.xaxis] = (look, "x", xlim, both_limits)
    keys[ax.yaxis] = (look, "y", ylim, both_limits)
    for index, title in enumerate(titles(ax)):
        keys[title] = (look, index, title.get_text(), title.get_position())
    return keys


def _drawing_order(ax: Axes) -> list[Artist]:
    """What `ax.draw` would draw."""
    if not ax.get_visible():
        return []
    framed = ax.axison and ax.get_frame_on()
    skipped: set[Artist] = {ax.patch, *(title for title in titles(ax) if not title.get_text())}
    if not framed:
        skipped.update(ax.spines.values())
    if not ax.axison:
        skipped.update((ax.xaxis, ax.yaxis))
    visible = [child for child in ax.get_children() if child.get_visible() and child not in skipped]
    background: list[Artist] = [ax.patch] if framed else []
    return background + sorted(visible, key=Artist.get_zorder)
