"""`LabMemory`: keeps what a reader does in a lab, and brings it back when its cell runs again.

What a cell's code does is not kept, because Run All does that again. Nor is a tour.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from types import MappingProxyType
from typing import Any
from weakref import WeakKeyDictionary

import ipywidgets as widgets

from svmviz_labs.controls import Controls, options_of
from svmviz_labs.memory.cell import CellStore, running_cell
from svmviz_labs.memory.changes import Baseline, Changes
from svmviz_labs.scene import Scene
from svmviz_labs.values import same

AS_LEFT = "This lab is as you left it. Press Reset to start again."
UNSAVED = "This lab has changes that you did not save. Press Undo to go back to the saved lab."
UNDO = "This lab has started again. Press Undo to get your changes back."
FRESH = "This lab has started again, because your earlier changes {}."
NO_FIT = (
    "This lab has started again, because its data, settings or code have changed. To get your "
    "earlier work back, change them back before you touch the lab."
)
NOT_SAVED = "Your latest changes cannot be saved with the notebook, because they {}."
_MOST_REPLACED = 3

# A control that an earlier cell made outlives the lab. Its value then comes from the reader, and
# is no new setting. For each: the value that the code gave it, and the one that the reader left.
_moved: WeakKeyDictionary[widgets.Widget, tuple[object, object]] = WeakKeyDictionary()


class LabMemory:
    """Made when a cell first shows the lab, so that the cell has finished setting it up."""

    def __init__(self, controls: Controls, request: dict[str, Any]) -> None:
        self.controls, self.lab_state = controls, controls.lab_state
        self.notice = ""
        self._baseline = _baseline(controls)
        self.store = CellStore(request, "lab", self._baseline.fingerprint)
        self._last_scene = self.lab_state.scene
        self._is_changed = self._is_restoring = False
        self.lab_state.watchers.append(self._on_change)
        self._recall(self.store.recent_work)

    def reopened(self, record: object) -> None:
        """The notebook has been opened again, and holds this record in place of the latest."""
        if self._is_changed:
            self.store.found = record
            self._recall((self._baseline, self.lab_state.own_history()))

    def _recall(self, recent_work: tuple[Baseline, list[Scene]] | None) -> None:
        newer: list[Changes] = []
        if recent_work:
            baseline, scenes = recent_work
            newer = list(map(baseline.changes, scenes))
        try:
            saved = self.store.read() or []
        except ValueError as fault:
            saved, self.notice = [], FRESH.format(fault)
        for history, notice in self._candidates(saved, newer):
            if self._restore(history):
                self.notice = notice
                if self.store.cell_id:
                    self._keep()
                return
            self.notice = NO_FIT if notice else ""

    def _candidates(
        self, saved: list[Changes], newer: list[Changes]
    ) -> Iterator[tuple[list[Changes], str]]:
        """The histories to try, each with its notice. `newer` is the one that the kernel has."""
        has_newer_work = bool(newer and newer[-1])
        if not self.store.cell_id:  # the work may be that of another cell with the same lab
            if any(newer):
                yield [*newer, {}], UNDO if has_newer_work else ""
            return
        if saved and newer and self.store.is_behind:  # neither may be lost
            if has_newer_work:
                yield [*newer[:-1], *saved, newer[-1]], UNSAVED
            else:
                yield [*newer, *saved], AS_LEFT
        if any(newer):
            yield newer, AS_LEFT if has_newer_work else ""
        if saved:
            yield saved, AS_LEFT

    def _restore(self, history: list[Changes]) -> bool:
        before = self.lab_state.history()
        self._is_restoring = True
        try:
            scenes = list(map(self._baseline.changed, history))
            self.controls.check(scenes[-1].state)
            self.lab_state.restore(scenes)
            self.lab_state.frame()
            error = self.lab_state.paint_result.error
            if error and not isinstance(error, ValueError):  # the cell would show only a traceback
                raise error
        except Exception:  # no saved work may keep a notebook from running
            self.lab_state.restore(before)
            return False
        finally:
            self._is_restoring = False
        return True

    def _on_change(self) -> None:
        scene, last = self.lab_state.scene, self._last_scene
        self._last_scene = scene
        if self._is_restoring or _is_same_work(scene, last):
            return
        self.notice = ""
        if not self._is_run_by_a_cell():
            self._is_changed = True
            self._keep()

    def _is_run_by_a_cell(self) -> bool:
        request = running_cell()
        if request and self.store.cell_id:
            return "cellId" in request["metadata"]
        return request is not None

    def _keep(self) -> None:
        scenes = self.lab_state.own_history()
        self.store.keep_in_kernel((self._baseline, scenes))
        for name, control in self.controls.named.items():
            _moved[control] = self._baseline.scene.state[name], self.lab_state.scene.state[name]
        changes = map(self._baseline.changes, [*self._before_tours(scenes), scenes[-1]])
        try:
            self.store.write(list(filter(None, changes)) or None)
        except ValueError as fault:
            self.notice = NOT_SAVED.format(fault)

    def _before_tours(self, scenes: list[Scene]) -> list[Scene]:
        """If the reader has gone on from a tour's picture, the work that tours have replaced."""
        if not scenes[-1].step:
            return []
        is_the_tours = self.lab_state.is_the_tours
        replaced = [
            scene
            for scene, following in pairwise(scenes)
            if (following.step != scene.step or is_the_tours(following)) and not is_the_tours(scene)
        ]
        return replaced[-_MOST_REPLACED:]


def _is_same_work(scene: Scene, other: Scene) -> bool:
    """Whether they differ at most in what the width of the page decides."""
    tools = scene.hidden == other.hidden and scene.table == other.table
    return tools and scene.state is other.state and scene.pinned is other.pinned


def _baseline(controls: Controls) -> Baseline:
    lab_state = controls.lab_state
    given, options, ends = {}, {}, {}
    for name, control in controls.named.items():
        if control in _moved and same(_moved[control][1], lab_state.scene.state[name]):
            given[name] = _moved[control][0]
        if control.has_trait("options"):
            options[name] = options_of(control)
        ends[name] = [getattr(control, end, None) for end in ("min", "max")]
    scene = replace(lab_state.scene, state=MappingProxyType({**lab_state.scene.state, **given}))
    presets = {name: {**lab_state.opening, **each} for name, each in lab_state.presets.items()}
    movable = {name: points.only for name, points in lab_state.points.items()}
    # A partial's arguments are settings too, such as the kernel of `explore`.
    view = lab_state.painter.view
    arguments = getattr(view, "args", ()), getattr(view, "keywords", {})
    return Baseline(scene, presets, options, settings=[ends, movable, arguments])
