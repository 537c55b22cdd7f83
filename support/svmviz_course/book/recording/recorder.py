"""Drive a lab as a reader would, and keep every frame. js/recording.js plays them."""

from collections import defaultdict, deque
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

import numpy as np
from matplotlib.transforms import Transform

from svmviz import Lab
from svmviz_course.book.recording import grid
from svmviz_course.book.recording.parameters import (
    Control,
    Handle,
    Parameter,
    State,
    fingerprint,
    with_settings,
)
from svmviz_course.book.recording.plan import Plan, most_places
from svmviz_labs.points import coordinates
from svmviz_labs.scene import Scene

_GLIDE = 6  # frames from one step of a tour to the next
_PRESSES = 40  # for each group, the frames that only a button leads to
_SHORTEST_SWEEP = 4  # frames, unless the parameter has no sweep that is so long


@dataclass(eq=False)
class FrameGroup:
    """The scenes that differ only in the settings of their parameters. Presets can share one."""

    scene: Scene
    choices: dict[Parameter, list[Any]]
    to_page: list[Transform]
    frames: dict[tuple[Any, ...], int] = field(default_factory=dict)  # settings -> frame

    @property
    def handles(self) -> list[Handle]:
        return [each for each in self.choices if isinstance(each, Handle)]

    def has_its_points(self, state: State) -> bool:
        """Whether the state has this group's points, though perhaps in other places."""
        keywords = {handle.keyword for handle in self.handles}
        return all(np.shape(state[k]) == np.shape(self.scene.state[k]) for k in keywords)

    def contains(self, state: State) -> bool:
        if not self.has_its_points(state):
            return False
        home = with_settings(state, self.read(self.scene.state))
        return fingerprint(home) == fingerprint(self.scene.state)

    def read(self, state: State) -> dict[Parameter, Any]:
        return {parameter: parameter.read(state) for parameter in self.choices}

    def sweeps(self) -> dict[str, list[list[int]]]:
        """For each parameter, the sets of frames that differ in its setting alone."""
        sweeps = {}
        for k, parameter in enumerate(self.choices):
            by_the_others = defaultdict(list)
            for settings, frame in self.frames.items():
                by_the_others[settings[:k] + settings[k + 1 :]].append(frame)
            longest = max(map(len, by_the_others.values()))
            is_switch = isinstance(parameter, Control) and parameter.kind != "slider"
            least = longest if is_switch else min(longest, _SHORTEST_SWEEP)
            sweeps[parameter.name] = [each for each in by_the_others.values() if len(each) >= least]
        return sweeps


class Recorder:
    """Records a lab from its present state, for a wide page or a narrow one."""

    def __init__(self, lab: Lab, *, narrow: bool) -> None:
        self.lab_state = lab.lab_state
        self.narrow = narrow
        self.controls = [Control(name, widget) for name, widget in lab.controls.named.items()]
        self.movable = [control for control in self.controls if control.kind != "fixed"]
        self.frames: list[dict[str, Any]] = []
        self.scenes: list[tuple[Scene, FrameGroup]] = []  # of each frame
        self.groups: list[FrameGroup] = []
        self._known: dict[Hashable, int] = {}

    def record(self) -> dict[str, Any]:
        lab_state = self.lab_state
        shown = lab_state.scene
        self._go(replace(shown, narrow=self.narrow))
        opening = lab_state.scene
        starts = {"": self._explore(opening=True)}
        for name in lab_state.presets:
            self._go(opening)
            lab_state.do({"do": "preset", "name": name})
            starts[name] = self._explore(opening=False)
        self._go(opening)
        tour = [self._step(step, starts) for step in range(1, len(lab_state.tour_scenes))]
        buttons = self._press(list(starts.values()))
        self._go(shown)
        return {
            "setup": self._setup(),
            "frames": self.frames,
            "sweeps": [group.sweeps() for group in self.groups],
            "starts": list(starts.values()),
            "tour": tour,
            "buttons": buttons,
        }

    def _setup(self) -> dict[str, Any]:
        lab_state = self.lab_state
        handles = chain.from_iterable(frame["handles"] for frame in self.frames)
        return {
            "controls": [
                {
                    "name": control.name,
                    "kind": control.kind,
                    "tucked": control.name in lab_state.tucked,
                    "label": getattr(control.widget, "description", control.name),
                    "options": [label for label, _ in control.options],
                }
                for control in self.controls
            ],
            "presets": list(lab_state.presets),
            "buttons": list(lab_state.buttons),
            "steps": len(lab_state.tour_scenes) - 1,
            "options": bool(lab_state.tucked),
            "movable": any(each["rows"] for each in handles),
            "table": lab_state.painter.made_for_table,
        }

    def _go(self, scene: Scene, state: State | None = None) -> None:
        """Put the lab at a scene. Its controls follow, and their observers have their say."""
        self.lab_state.scene = scene
        self.lab_state.do({"do": "amend", "values": state or {}})

    def _explore(self, *, opening: bool) -> int:
        """Record the present scene, and what its parameters do. Returns the scene's own frame."""
        self.lab_state.do({"do": "set", "values": {}})  # holds the axes, as the first move would
        start = self.lab_state.scene
        group = self._group(opening)
        here = group.read(start.state)
        frame = group.frames[tuple(here.values())] = self._capture(group)
        steps = [scene.state for scene, _ in self.lab_state.tour_scenes]
        plan = Plan(group.choices, here, [group.read(s) for s in steps if group.contains(s)])
        if opening:
            planned = plan.for_the_opening(grid.on_lines(self.lab_state, group.choices))
        else:
            planned = plan.for_a_preset()
        for settings in planned:
            state = with_settings(start.state, settings)
            off_grid = [h for h in group.handles if settings[h] not in (here[h], *group.choices[h])]
            allowed = all(grid.allows(self.lab_state, handle, state) for handle in off_grid)
            if allowed and tuple(settings.values()) not in group.frames:
                with suppress(ValueError):  # one control can rule out a setting of another
                    self._go(start, state)
                    group.frames[tuple(settings.values())] = self._capture(group)
        return frame

    def _group(self, opening: bool) -> FrameGroup:
        """The group of the present scene, which is a new one if none has its data and its axes."""
        scene = self.lab_state.scene
        for group in self.groups:
            has_its_axes = fingerprint(group.scene.fixed_limits) == fingerprint(scene.fixed_limits)
            if has_its_axes and group.contains(scene.state):
                return group
        choices: dict[Parameter, list[Any]] = {each: each.settings() for each in self.movable}
        for rank, handle in enumerate(grid.main_handles(self.lab_state)):
            most = most_places(main=rank == 0, opening=opening, alone=not self.movable)
            share = 0.7 if self.narrow else 1
            choices[handle] = grid.places(self.lab_state, handle, share * most)
        self.groups.append(FrameGroup(scene, choices, self.lab_state.paint_result.to_page))
        return self.groups[-1]

    def _step(self, step: int, starts: dict[str, int]) -> dict[str, Any]:
        """The frames on the way to a step of the tour. The last is the step's own."""
        stop, said = self.lab_state.tour_scenes[step]
        _, group = self.scenes[starts[stop.preset[0]]]
        frames = []
        for time in np.linspace(0, 1, _GLIDE + 1)[1:]:
            self.lab_state.do({"do": "tour", "step": step, "time": time, "gesture": step})
            frames.append(self._capture(group))
        return {"frames": frames, "said": said, "preset": stop.preset[0]}

    def _press(self, starts: list[int]) -> dict[str, dict[int, int]]:
        """For each button, where it leads from each frame, as far as that is recorded."""
        leads: dict[str, dict[int, int]] = {name: {} for name in self.lab_state.buttons}
        by_state = {fingerprint(scene.state): k for k, (scene, _) in enumerate(self.scenes)}
        by_state |= {fingerprint(self.scenes[start][0].state): start for start in starts}
        waiting = deque(dict.fromkeys([*starts, *range(len(self.frames))]))
        most = len(self.frames) + _PRESSES * len(self.groups)
        while leads and waiting:
            source = waiting.popleft()
            scene, group = self.scenes[source]
            for name, button in self.lab_state.buttons.items():
                with suppress(Exception):  # a live lab refuses it too, whatever the fault
                    self._go(scene)
                    self._go(scene, button(self.lab_state.state))
                    key = fingerprint(self.lab_state.scene.state)
                    if key not in by_state and len(self.frames) < most:
                        self._go(scene)
                        self.lab_state.do({"do": "button", "name": name})
                        by_state[key] = self._capture(group)
                        waiting.appendleft(by_state[key])
                    if key in by_state and key != fingerprint(scene.state):
                        leads[name][source] = by_state[key]
        return leads

    def _capture(self, group: FrameGroup) -> int:
        """Keep the present scene's frame, unless it is kept already. Returns its number."""
        scene = self.lab_state.scene
        key = (
            self.groups.index(group),
            fingerprint([scene.state, scene.fixed_limits, scene.pinned]),
        )
        if key not in self._known:
            self.frames.append(self._frame(group))
            self._known[key] = len(self.scenes)
            self.scenes.append((scene, group))
        return self._known[key]

    def _frame(self, group: FrameGroup) -> dict[str, Any]:
        """A live frame, with only the book's handles, and the position of each parameter."""
        frame = self.lab_state.frame()
        state = self.lab_state.scene.state
        handles = group.handles if group.has_its_points(state) else []
        at = {each.name: [each.position(each.read(state))] for each in self.movable}
        for handle in handles:
            to_page = group.to_page[self.lab_state.points[handle.keyword].panels[0]]
            place = np.resize(coordinates(state[handle.keyword])[handle.row], 2)
            at[handle.name] = np.nan_to_num(to_page.transform(place)).round(5).tolist()
        kept = ("size", "layers", "sentence", "readouts", "table", "description", "failed")
        return {name: frame[name] for name in kept} | {
            "tableBelow": frame["tableBelow"] or not frame["on"]["table"],
            "handles": [_only(each, handles) for each in frame["handles"]],
            "group": self.groups.index(group),
            "otherData": not group.contains(state),
            "at": at,
            "labels": [control.label(state) for control in self.controls],
        }


def _only(of_frame: dict[str, Any], handles: list[Handle]) -> dict[str, Any]:
    """A frame's set of handles, cut down to these. With no labels, the page offers no edits."""
    kept = [k for k, row in enumerate(of_frame["rows"]) if Handle(of_frame["name"], row) in handles]
    lists = {name: [of_frame[name][k] for k in kept] for name in ("rows", "places", "values")}
    return {**of_frame, **lists, "labels": None}
