"""`LabMemory`: keeps what a reader does in a lab, and brings it back when its cell runs again.

What a cell's code does is not kept, because Run All does that again. Nor is a tour.
"""

from dataclasses import replace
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
UNDO = "This lab has started again. Press Undo to get your changes back."
FRESH = "This lab has started again, because your earlier changes {}."
NO_FIT = "were made with other data, settings or code"
NOT_SAVED = "Your latest changes cannot be saved with the notebook, because they {}."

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
        self._recall()
        self._last_scene = self.lab_state.scene
        self.lab_state.watchers.append(self._on_change)

    def _recall(self) -> None:
        if self.store.recent_work:
            baseline, scenes = self.store.recent_work
            history = list(map(baseline.changes, scenes))
        else:
            try:
                history = [self.store.read() or {}]
            except ValueError as fault:
                self.notice = FRESH.format(fault)
                return
        if not any(history):
            return
        if not self.store.cell_id:  # the work may be that of another cell with the same lab
            history.append({})
        start = self.lab_state.history()
        try:
            self._restore(history)
        except Exception:  # no saved work may keep a notebook from running
            self.lab_state.restore(start)
            self.notice = FRESH.format(NO_FIT) if history[-1] else ""
            return
        if not self.store.cell_id:
            self.notice = UNDO if history[-2] else ""
            return
        self.notice = AS_LEFT if history[-1] else ""
        self._keep()

    def _restore(self, history: list[Changes]) -> None:
        scenes = list(map(self._baseline.changed, history))
        self.controls.check(scenes[-1].state)
        self.lab_state.restore(scenes)
        self.lab_state.frame()
        error = self.lab_state.paint_result.error
        if error and not isinstance(error, ValueError):  # the cell would show only a traceback
            raise error

    def _on_change(self) -> None:
        scene, last = self.lab_state.scene, self._last_scene
        self._last_scene = scene
        if _is_same_work(scene, last):
            return
        self.notice = ""
        if not self._is_run_by_a_cell():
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
        try:
            self.store.write(self._baseline.changes(scenes[-1]) or None)
        except ValueError as fault:
            self.notice = NOT_SAVED.format(fault)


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
