"""Drive a lab's lab_state as a reader would, and keep every frame. js/recording.js plays them."""

from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from svmviz import Lab
from svmviz_course.book.recording import grid, plan
from svmviz_course.book.recording.dials import Control, Dial, Handle, State, fingerprint, turned
from svmviz_labs.points import coordinates
from svmviz_labs.scene import Scene

_GLIDE = 6  # frames from one step of a tour to the next
_PRESSES = 40  # for each world, the frames that only a button leads to
_LINE = 4  # a dial turns wherever it has this many settings, or all that it has anywhere


@dataclass(eq=False)
class World:
    """The scenes that differ only in the settings of their dials. Presets can share one."""

    scene: Scene
    choices: dict[Dial, list[Any]]
    to_page: list[Any]
    taken: dict[tuple[Any, ...], int] = field(default_factory=dict)  # settings -> frame

    def fits(self, state: State) -> bool:
        """Whether the state has this world's points, though perhaps in other places."""
        keywords = {dial.keyword for dial in self.choices if isinstance(dial, Handle)}
        return all(np.shape(state[k]) == np.shape(self.scene.state[k]) for k in keywords)

    def holds(self, state: State) -> bool:
        if not self.fits(state):
            return False
        home = turned(state, self.read(self.scene.state).items())
        return fingerprint(home) == fingerprint(self.scene.state)

    def read(self, state: State) -> dict[Dial, Any]:
        return {dial: dial.read(state) for dial in self.choices}

    def lines(self) -> dict[str, list[list[int]]]:
        """For each dial, the sets of frames that differ in its setting alone."""
        lines = {}
        for k, dial in enumerate(self.choices):
            groups = defaultdict(list)
            for settings, frame in self.taken.items():
                groups[settings[:k] + settings[k + 1 :]].append(frame)
            longest = max(map(len, groups.values()))
            is_switch = isinstance(dial, Control) and dial.kind != "slider"
            least = longest if is_switch else min(longest, _LINE)
            lines[dial.name] = [frames for frames in groups.values() if len(frames) >= least]
        return lines


class Recorder:
    """Records a lab from its present state, for a wide page or a narrow one."""

    def __init__(self, lab: Lab, *, narrow: bool) -> None:
        self.lab_state, self.narrow = lab.lab_state, narrow
        self.controls = [Control(name, widget) for name, widget in lab.controls.named.items()]
        self.dials = [control for control in self.controls if control.kind != "fixed"]
        self.frames: list[dict[str, Any]] = []
        self.scenes: list[tuple[Scene, World]] = []  # of each frame
        self.worlds: list[World] = []
        self._known: dict[Any, int] = {}

    def record(self) -> dict[str, Any]:
        lab_state, shown = self.lab_state, self.lab_state.scene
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
            "lines": [world.lines() for world in self.worlds],
            "starts": list(starts.values()),
            "tour": tour,
            "buttons": buttons,
        }

    def _setup(self) -> dict[str, Any]:
        lab_state = self.lab_state
        return {
            "controls": [
                {
                    "name": control.name,
                    "kind": control.kind,
                    "tucked": control.name in lab_state.tucked,
                }
                | {"label": getattr(control.widget, "description", control.name)}
                | {"options": [label for label, _ in control.options]}
                for control in self.controls
            ],
            "presets": list(lab_state.presets),
            "buttons": list(lab_state.buttons),
            "steps": len(lab_state.tour_scenes) - 1,
            "options": bool(lab_state.tucked),
            "movable": any(each["rows"] for frame in self.frames for each in frame["handles"]),
            "table": lab_state.painter.made_for_table,
        }

    def _go(self, scene: Scene, state: State | None = None) -> None:
        """Put the lab_state at a scene. Its controls follow, and their observers have their say."""
        self.lab_state.scene = scene
        self.lab_state.do({"do": "amend", "values": state or {}})

    def _explore(self, *, opening: bool) -> int:
        """Record the present scene, and what its dials do. Returns the scene's own frame."""
        self.lab_state.do({"do": "set", "values": {}})  # holds the axes, as the first move would
        start, world = self.lab_state.scene, self._world(opening)
        frame = self._take(world)
        toured = [
            world.read(stop.state)
            for stop, _ in self.lab_state.tour_scenes
            if world.holds(stop.state)
        ]
        here = world.read(start.state)
        world.taken[tuple(here.values())] = frame
        rails = grid.rails(self.lab_state, world.choices) if opening else {}
        for settings in plan.planned(world.choices, rails, here, toured, opening=opening):
            state = turned(start.state, settings.items())
            off_grid = [d for d, at in settings.items() if at not in (here[d], *world.choices[d])]
            allowed = all(
                grid.allows(self.lab_state, d, state) for d in off_grid if isinstance(d, Handle)
            )
            if allowed and tuple(settings.values()) not in world.taken:
                with suppress(ValueError):  # one control can rule out a setting of another
                    self._go(start, state)
                    world.taken[tuple(settings.values())] = self._take(world)
        return frame

    def _world(self, opening: bool) -> World:
        scene = self.lab_state.scene
        for world in self.worlds:
            if world.holds(scene.state) and fingerprint(world.scene.held) == fingerprint(
                scene.held
            ):
                return world
        choices: dict[Dial, list[Any]] = {dial: dial.settings() for dial in self.dials}
        for rank, handle in enumerate(grid.main_handles(self.lab_state)):
            most = plan.most_places(main=rank == 0, opening=opening, alone=not self.dials)
            choices[handle] = grid.places(
                self.lab_state, handle, most * (0.7 if self.narrow else 1)
            )
        self.worlds.append(World(scene, choices, self.lab_state.drawn.to_page))
        return self.worlds[-1]

    def _step(self, step: int, starts: dict[str, int]) -> dict[str, Any]:
        """The frames on the way to a step of the tour. The last is the step's own."""
        stop, said = self.lab_state.tour_scenes[step]
        world, frames = self.scenes[starts[stop.preset[0]]][1], []
        for time in np.linspace(0, 1, _GLIDE + 1)[1:]:
            self.lab_state.do({"do": "tour", "step": step, "time": time, "gesture": step})
            frames.append(self._take(world))
        return {"frames": frames, "said": said, "preset": stop.preset[0]}

    def _press(self, starts: list[int]) -> dict[str, dict[int, int]]:
        """For each button, where it leads from each frame, as far as that is recorded."""
        leads: dict[str, dict[int, int]] = {name: {} for name in self.lab_state.buttons}
        by_state = {fingerprint(scene.state): k for k, (scene, _) in enumerate(self.scenes)}
        by_state |= {fingerprint(self.scenes[start][0].state): start for start in starts}
        waiting = deque(dict.fromkeys([*starts, *range(len(self.frames))]))
        most = len(self.frames) + _PRESSES * len(self.worlds)
        while leads and waiting:
            scene, world = self.scenes[source := waiting.popleft()]
            for name, button in self.lab_state.buttons.items():
                with suppress(Exception):  # a live lab refuses it too, whatever the fault
                    self._go(scene)
                    self._go(scene, button(self.lab_state.state))
                    key = fingerprint(self.lab_state.scene.state)
                    if key not in by_state and len(self.frames) < most:
                        self._go(scene)
                        self.lab_state.do({"do": "button", "name": name})
                        by_state[key] = self._take(world)
                        waiting.appendleft(by_state[key])
                    if key in by_state and key != fingerprint(scene.state):
                        leads[name][source] = by_state[key]
        return leads

    def _take(self, world: World) -> int:
        """Keep the present scene's frame, unless it is kept already. Returns its number."""
        scene = self.lab_state.scene
        key = (self.worlds.index(world), fingerprint([scene.state, scene.held, scene.pinned]))
        if key not in self._known:
            self.frames.append(self._frame(world))
            self._known[key] = len(self.scenes)
            self.scenes.append((scene, world))
        return self._known[key]

    def _frame(self, world: World) -> dict[str, Any]:
        """A live frame, with only the handles that move in the book, and where each dial stands."""
        frame, state = self.lab_state.frame(), self.lab_state.scene.state
        handles = [d for d in world.choices if isinstance(d, Handle) and world.fits(state)]
        at: dict[str, Any] = {dial.name: [dial.along(dial.read(state))] for dial in self.dials}
        for handle in handles:
            to_page = world.to_page[self.lab_state.points[handle.keyword].panels[0]]
            place = np.resize(coordinates(state[handle.keyword])[handle.row], 2)
            at[handle.name] = np.nan_to_num(to_page.transform(place)).round(5).tolist()
        kept = ("size", "layers", "sentence", "readouts", "table", "description", "failed")
        return {name: frame[name] for name in kept} | {
            "tableBelow": frame["tableBelow"] or not frame["on"]["table"],
            "handles": [_only(each, handles) for each in frame["handles"]],
            "world": self.worlds.index(world),
            "astray": not world.holds(state),
            "at": at,
            "labels": [control.label(state) for control in self.controls],
        }


def _only(of_frame: dict[str, Any], handles: list[Handle]) -> dict[str, Any]:
    """A frame's set of handles, cut down to these. With no labels, the page offers no edits."""
    kept = [k for k, row in enumerate(of_frame["rows"]) if Handle(of_frame["name"], row) in handles]
    lists = {name: [of_frame[name][k] for k in kept] for name in ("rows", "places", "values")}
    return of_frame | lists | {"labels": None}
