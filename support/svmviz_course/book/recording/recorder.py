"""Drive a lab as a reader would, and keep every frame. js/recording.js plays them."""

from collections import deque
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from svmlessons.kit.moves import Choose, Drag, Move, Press, Set
from svmviz import Lab
from svmviz_course.book.recording import grid
from svmviz_course.book.recording.asked import Asked
from svmviz_course.book.recording.group import FrameGroup
from svmviz_course.book.recording.parameters import (
    Control,
    Handle,
    Parameter,
    Settings,
    State,
    fingerprint,
    with_settings,
)
from svmviz_course.book.recording.plan import Plan, most_places
from svmviz_labs.points import coordinates
from svmviz_labs.scene import Scene

_GLIDE = 6  # frames from one step of a tour to the next
_PRESSES = 40  # for each group, the frames that only a button leads to


class Recorder:
    """Records a lab from its present state, for a wide page or a narrow one."""

    def __init__(self, lab: Lab, moves: Sequence[Move] = (), *, narrow: bool) -> None:
        self.lab_state = lab.lab_state
        self.narrow = narrow
        self.controls = [Control(name, widget) for name, widget in lab.controls.named.items()]
        self.movable = [control for control in self.controls if control.kind != "fixed"]
        self.asked = Asked(moves, self.movable)
        self.frames: list[dict[str, Any]] = []
        self.scenes: list[tuple[Scene, FrameGroup]] = []  # of each frame
        self.groups: list[FrameGroup] = []
        self._known: dict[Hashable, int] = {}

    def record(self) -> dict[str, Any]:
        lab_state = self.lab_state
        shown = lab_state.scene
        self._go(replace(shown, narrow=self.narrow))
        opening = lab_state.scene
        lab_state.presets |= self.asked.presets()
        starts = {"": self._explore("")}
        for name in lab_state.presets:
            self._go(opening)
            lab_state.do({"do": "preset", "name": name})
            starts[name] = self._explore(name)
        self._follow(starts)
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

    def _explore(self, preset: str) -> int:
        """Record the present scene, and what its parameters do. Returns the scene's own frame."""
        self.lab_state.do({"do": "set", "values": {}})  # holds the axes, as the first move would
        start = self.lab_state.scene
        group = self._group(preset)
        here = group.read(start.state)
        frame = group.frames[tuple(here.values())] = self._capture(group)
        steps = [scene.state for scene, _ in self.lab_state.tour_scenes]
        held = {parameter: here[parameter] for parameter in group.limited}
        plan = Plan(group.choices, here, [group.read(s) | held for s in steps if group.contains(s)])
        if preset:
            planned = plan.for_a_preset()
        elif self.asked.moves:
            planned = plan.for_the_opening({})
        else:
            planned = plan.for_the_opening(grid.on_lines(self.lab_state, group.choices))
        for settings in planned:
            state = with_settings(start.state, settings)
            off_grid = [h for h in group.handles if settings[h] not in (here[h], *group.choices[h])]
            if all(grid.allows(self.lab_state, handle, state) for handle in off_grid):
                self._keep(group, start, settings)
        return frame

    def _keep(self, group: FrameGroup, start: Scene, settings: Settings) -> None:
        if tuple(settings.values()) not in group.frames:
            with suppress(ValueError):  # one control can rule out a setting of another
                self._go(start, with_settings(start.state, settings))
                group.frames[tuple(settings.values())] = self._capture(group)

    def _group(self, preset: str) -> FrameGroup:
        """The group of the present scene, which is a new one if none has its data and its axes."""
        scene, asked = self.lab_state.scene, self.asked.handles(preset)
        for group in self.groups:
            has_its_axes = fingerprint(group.scene.fixed_limits) == fingerprint(scene.fixed_limits)
            if has_its_axes and group.contains(scene.state) and set(asked) <= set(group.handles):
                return group
        choices: dict[Parameter, list[Any]] = {each: each.settings() for each in self.movable}
        named = {handle.keyword for handle in asked}
        others = [each for each in grid.main_handles(self.lab_state) if each.keyword not in named]
        for rank, handle in enumerate([*asked, *others]):
            most = most_places(main=rank == 0, opening=not preset, alone=not self.movable)
            share = 0.7 if self.narrow else 1
            choices[handle] = grid.places(self.lab_state, handle, share * most)
        limited = self.asked.limited(preset, choices)
        to_page = self.lab_state.paint_result.to_page
        self.groups.append(FrameGroup(scene, choices | limited, to_page, set(limited)))
        return self.groups[-1]

    def _follow(self, starts: dict[str, int]) -> None:
        """Record each listed move from every frame at which the moves before it can end."""
        ends = {starts[""]}
        for move in self.asked.moves:
            match move:
                case Choose(preset):
                    ends = {starts[preset]}
                case Press(button):
                    ends = self._after_pressing(button, sorted(ends))
                case Set() | Drag():
                    ends = {end for frame in sorted(ends) for end in self._after(move, frame)}

    def _after(self, move: Set | Drag, frame: int) -> list[int]:
        scene, group = self.scenes[frame]
        parameter, here = self.asked.parameter(move), group.read(scene.state)
        if not group.contains(scene.state):
            raise ValueError(f"{move} follows a button that changes the data. List a Reset first.")
        for setting in [here[parameter], *self.asked.settings(move, group.choices)]:
            self._keep(group, scene, here | {parameter: setting})
        ends = [tuple((here | {parameter: to}).values()) for to in self.asked.target(move)]
        return [group.frames[end] for end in ends] or group.sweep(here, parameter)

    def _after_pressing(self, button: str, frames: list[int]) -> set[int]:
        ends: dict[Hashable, int] = {}
        for scene, group in (self.scenes[frame] for frame in frames):
            self._go(scene)
            state = self.lab_state.state
            key = fingerprint({**state, **self.lab_state.buttons[button](state)})
            if key not in ends:  # to press it costs a picture
                self.lab_state.do({"do": "button", "name": button})
                ends[key] = self._capture(group)
        return set(ends.values())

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
