"""`LabState`: all of a lab's state, and what each action does to it. It needs no widget.

The page and the tests drive it alike: `do(action)`, then `frame()`.
"""

import time
from collections import deque
from collections.abc import Callable, Collection, Hashable, Mapping, MutableSequence
from dataclasses import replace
from functools import cached_property
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure

from svmviz_labs import editing
from svmviz_labs.messages import Action, Frame, Picture
from svmviz_labs.points import MOST_HANDLES, coordinates, movable, moved
from svmviz_labs.render.painter import Painter, PaintResult
from svmviz_labs.scene import Scene, State
from svmviz_labs.tour import Interpolator, Tour, filled_in, state_between
from svmviz_labs.values import as_labels, as_points, check_names, private_copy, same

_UNDO_STEPS = 100
_PAUSE = 1.0  # seconds of rest that split a run of key presses into two undo steps
_Steps = MutableSequence[dict[str, Any]]


class _Gesture(NamedTuple):
    """The drag, run of key presses or tour that the last step to undo belongs to."""

    subject: Hashable = None  # a point, a slider, or "tour"
    id: float | None = None  # key presses have none
    time: float = 0.0


class LabState:
    """clamps: for some keywords, a function that gives the nearest value that is allowed.

    sliders: for those that a tour animates, a function that gives the values on the way.
    """

    def __init__(
        self,
        painter: Painter,
        state: State,
        *,
        presets: Mapping[str, State],
        buttons: Mapping[str, Callable[[State], State]],
        tucked: Collection[str],
        clamps: Mapping[str, Callable[[Any], object]],
        sliders: Mapping[str, Interpolator] = MappingProxyType({}),
        tour: Tour | None = None,
    ) -> None:
        self.painter, self.clamps, self.sliders, self.tour = painter, clamps, sliders, tour
        self.points = painter.points
        self.presets = {str(name): private_copy(dict(preset)) for name, preset in presets.items()}
        self.buttons = dict(buttons)
        self.tucked = tuple(tucked)
        self._label_names = {points.labels for points in self.points.values() if points.labels}
        for names in (tucked, self._label_names, *presets.values()):
            check_names(names, state)
        self.opening = MappingProxyType(self._validated(state))
        self.scene = Scene(self.opening, table=painter.made_for_table)
        self.snap = any(points.snap for points in self.points.values())
        self.version = 0  # counts every change but a "set", which the controls themselves show
        self.watchers: list[Callable[[], None]] = []  # each is called after every change
        self._past: deque[dict[str, Any]] = deque(maxlen=_UNDO_STEPS)  # fields of earlier scenes
        self.undone: list[dict[str, Any]] = []  # likewise, for Redo
        self._gesture = _Gesture()
        self._last_painted: tuple[Scene, Picture, PaintResult] | None = None
        self._classes: dict[str, list[object]] = {}
        self._tour_scenes = [(self.scene, "")]
        self._animation_start: State = self.opening

    @property
    def state(self) -> State:
        return MappingProxyType(private_copy(dict(self.scene.state)))

    def do(self, action: Action) -> None:
        """An action that is refused raises ValueError, and changes nothing."""
        scene = self.scene
        match action["do"]:
            case "move" | "nudge":
                name, row = action["name"], action["row"]
                value = moved(scene.state[name], row, self._destination(action))
                self._drag(self._changed({name: value}), (name, row), action.get("gesture"))
            case "add" | "relabel" | "delete" if self.points[action["name"]].labels:
                state = self._changed(self._edited_rows(action))
                self._commit(state=state, fixed_limits=self.fixed_scene().fixed_limits)
            case "set":
                subject = tuple(action["values"]) if action.get("slider") else None
                state = self._changed(action["values"])
                self._drag(state, subject, action.get("gesture"), new_version=False)
            case "amend":  # as part of the last step to undo
                self._set_scene(replace(scene, state=self._changed(action["values"])))
            case "button":
                self.update(self.buttons[action["name"]](self.state))
            case "preset":
                kept = {name: scene.state[name] for name in self.tucked}
                state = self._changed({**self.opening, **kept, **self.presets[action["name"]]})
                self._commit(
                    state=state, fixed_limits={}, pinned=(), preset=(action["name"], state)
                )
            case "reset":
                self._commit(**_content(Scene(self.opening)))
            case "tour":
                self._go_to_step(action)
            case "undo" if self._past:
                self._go_back(self._past, self.undone)
            case "redo" if self.undone:
                self._go_back(self.undone, self._past)
            case "snap":
                self.snap = not self.snap
                self._set_scene(scene)
            case "hide":
                self._set_scene(replace(self.fixed_scene(), hidden=not scene.hidden))
            case "pin":
                pinned = () if scene.pinned else self.paint_result.pinnable
                self._set_scene(replace(self.fixed_scene(), pinned=pinned))
            case "table":
                scene = self.painter.with_points_in_view(self.fixed_scene())
                self._set_scene(replace(scene, table=not scene.table))
            case "narrow":
                scene = self.painter.with_points_in_view(self.fixed_scene())
                self._set_scene(replace(scene, narrow=action["on"]))

    def update(self, changes: State) -> None:
        """Change the state as one step, and rescale the axes if its points need that."""
        state = self._changed(changes)
        if not self._last_painted or any(self._needs_new_limits(k, state) for k in self.points):
            self._commit(state=state, fixed_limits={})
        else:
            self._commit(state=state, fixed_limits=self.fixed_scene().fixed_limits)

    def frame(self) -> Mapping[str, Any]:
        """A `Frame`: all that a page shows."""
        scene = self.scene
        preset, preset_state = scene.preset
        edited = preset and not all(same(scene.state[k], preset_state[k]) for k in self.points)
        on = {"snap": self.snap, "hide": scene.hidden, "table": scene.table}
        on["pin"] = bool(scene.pinned)
        frame: Frame = {
            **self.paint()[0],
            "undo": bool(self._past),
            "preset": preset,
            "fresh": scene.state is preset_state,
            "edited": bool(edited),
            "narrow": scene.narrow,
            "step": scene.step,
            "said": self.tour_sentence,
            "on": on,
        }
        return frame

    def paint(self) -> tuple[Picture, PaintResult]:
        """Run the view on the present scene, unless that has been done."""
        if self._last_painted is None or self._last_painted[0] is not self.scene:
            self._last_painted = (self.scene, *self.painter.picture(self.scene))
        return self._last_painted[1:]

    @property
    def paint_result(self) -> PaintResult:
        return self.paint()[1]

    def fixed_scene(self) -> Scene:
        """The scene, with the limits of its axes fixed where its own picture has them."""
        state = self.scene.state
        if self.scene.fixed_limits or not any(movable(p, state[k]) for k, p in self.points.items()):
            return self.scene
        return replace(self.scene, fixed_limits=self.paint_result.fixed_limits)

    def preview(self, changes: State) -> Picture:
        """The picture that these settings would give. Nothing changes."""
        scene = self.fixed_scene()
        return self.painter.picture(replace(scene, state={**scene.state, **changes}))[0]

    def figure(self) -> Figure:
        return self.painter.figure(self.scene)[0]

    def free(self) -> None:
        """Give up the history and the figure. The state stays."""
        self._past.clear()
        self.undone.clear()
        self._last_painted = self.painter.live = None
        if "_scratch" in vars(self):
            self._scratch.free()

    # Changing the scene, and Undo

    def history(self) -> list[Scene]:
        """The scenes that Undo leads back through, oldest first, and then the present one."""
        scenes = [self.scene]
        for fields in reversed(self._past):
            scenes.append(replace(scenes[-1], **fields))
        return scenes[::-1]

    def own_history(self) -> list[Scene]:
        """The history, up to the last scene that no tour has set."""
        scenes = self.history()
        if len(scenes) > 1 and self._gesture.subject == "tour":  # perhaps between two steps
            scenes.pop()
        while len(scenes) > 1 and self.is_the_tours(scenes[-1]):
            scenes.pop()
        return scenes

    def restore(self, history: list[Scene]) -> None:
        """Take on a history. Its states are checked as any change is."""
        *past, scene = (self._checked(scene) for scene in history)
        self._past = deque(map(_content, past), maxlen=_UNDO_STEPS)
        self.undone.clear()
        self._gesture = _Gesture()
        self._set_scene(replace(scene, narrow=self.scene.narrow))

    def _checked(self, scene: Scene) -> Scene:
        name, preset_state = scene.preset
        state = self._changed(scene.state)
        preset = (name, state if scene.state is preset_state else self._changed(preset_state))
        return replace(scene, state=state, preset=preset if name else scene.preset)

    def _go_back(self, steps: _Steps, way_back: _Steps) -> None:
        fields = steps.pop()
        way_back.append({name: getattr(self.scene, name) for name in fields})
        self._gesture = _Gesture()
        self._set_scene(replace(self.scene, **fields))

    def _drag(
        self, state: State, subject: Hashable, gesture: float | None, new_version: bool = True
    ) -> None:
        """One drag, or one run of key presses, on one subject is a single step to undo."""
        last = self._gesture
        goes_on = time.monotonic() - last.time < _PAUSE if gesture is None else gesture == last.id
        if subject is not None and subject == last.subject and goes_on:
            self._set_scene(replace(self.fixed_scene(), state=state), new_version)
            gesture = last.id
        else:
            self._commit(new_version, state=state, fixed_limits=self.fixed_scene().fixed_limits)
        self._gesture = _Gesture(subject, gesture, time.monotonic())

    def _commit(
        self, new_version: bool = True, gesture: _Gesture | None = None, **fields: Any
    ) -> None:
        """Change some fields of the scene, as a new step to undo."""
        self._past.append({name: getattr(self.scene, name) for name in fields})
        self.undone.clear()
        self._gesture = gesture or _Gesture()
        try:
            self._set_scene(replace(self.scene, **fields), new_version)
        except Exception:  # a control has refused its new value
            self._gesture = _Gesture()
            self._set_scene(replace(self.scene, **self._past.pop()))
            raise

    def _set_scene(self, scene: Scene, new_version: bool = True) -> None:
        for name in self._label_names:
            if scene.state[name] is not self.scene.state[name]:
                self._classes[name] = self._known_classes(name)
        self.scene = scene
        if new_version:
            self.version += 1
        for watcher in self.watchers:
            watcher()

    def _changed(self, changes: State) -> State:
        """The state that these changes would give, checked."""
        check_names(changes, self.opening)
        state = {**self.scene.state, **self._validated(changes)}
        for name, points in self.points.items():
            if points.labels and len(state[points.labels]) != len(state[name]):
                raise ValueError(f"{name} and {points.labels} must have the same number of rows.")
        return MappingProxyType(state)

    def _validated(self, changes: State) -> dict[str, Any]:
        valid = {}
        for name, value in changes.items():
            if name in self.clamps:
                valid[name] = self.clamps[name](value)
                continue
            if name in self.points:
                value = as_points(name, value)
                self._check_handles(len(movable(self.points[name], value)))
            elif name in self._label_names:
                value = as_labels(name, value)
            valid[name] = private_copy(value)
        return valid

    # Points

    def _check_handles(self, count: int) -> None:
        if count > MOST_HANDLES:
            raise ValueError(
                f"A lab can move {MOST_HANDLES:,} points, and this has {count:,}. Take a sample, "
                "hold the points still with Points(X, only=[]), or draw them with "
                f"{self.painter.conventions.still_plot}."
            )

    def _destination(self, action: Action) -> np.ndarray:
        # While the limits are fixed, the last picture will do, so a skipped move costs none.
        last = self._last_painted
        result = last[2] if last and self.scene.fixed_limits else self.paint_result
        points = self.points[action["name"]]
        return editing.destination(action, points, self.scene.state, result, self.snap)

    def _edited_rows(self, action: Action) -> State:
        name, row = action["name"], action["row"]
        label_name = str(self.points[name].labels)
        value, labels = self.scene.state[name], self.scene.state[label_name]
        classes = self._known_classes(label_name)
        if action["do"] == "relabel":
            return {label_name: editing.relabelled(labels, row, classes)}
        if action["do"] == "delete":
            value, labels = editing.deleted(value, labels, row)
        else:
            value, labels = editing.added(value, labels, row, self._destination(action), classes)
        return {name: value, label_name: labels}

    def _known_classes(self, name: str) -> list[object]:
        """The classes of these labels, with one whose last point has gone."""
        present = list(dict.fromkeys(self.scene.state[name].tolist()))
        before = self._classes.get(name, [])
        return before if len(present) == 1 and present[0] in before else present

    def _needs_new_limits(self, name: str, state: State) -> bool:
        """Whether new points differ in number from the old, or lie outside the picture."""
        if state[name] is self.scene.state[name]:
            return False
        P = coordinates(state[name])
        if P.shape != coordinates(self.scene.state[name]).shape:
            return True
        panels = set(self.points[name].panels) & self.fixed_scene().fixed_limits.keys()
        boxes = [np.sort(self.paint_result.limits[panel]).T[:, : P.shape[1]] for panel in panels]
        return any(((low > P) | (high < P)).any() for low, high in boxes)

    # The tour

    @property
    def tour_scenes(self) -> list[tuple[Scene, str]]:
        """The opening scene, then that of each step of the tour, with its sentence."""
        count = len(self.tour.steps) if self.tour else 0
        return [self.tour_scene(step) for step in range(count + 1)]

    def tour_scene(self, step: int) -> tuple[Scene, str]:
        """One of `tour_scenes`. The tour is run only as far as anybody has asked for."""
        while self.tour and len(self._tour_scenes) <= step:
            self._tour_scenes.append(self._scratch._run_step(self.tour, len(self._tour_scenes)))
        return self._tour_scenes[step]

    @property
    def tour_sentence(self) -> str:
        """The tour's sentence, for as long as the picture is the one that it speaks of."""
        if self.scene.hidden or not self.is_the_tours(self.scene):
            return ""
        return self.tour_scene(self.scene.step)[1]

    def is_the_tours(self, scene: Scene, names: Collection[str] = ()) -> bool:
        """Whether these items of the state, or else all, are as the tour has set them."""
        if not scene.step:
            return False
        shown, _ = self.tour_scene(scene.step)
        return all(same(scene.state[name], shown.state[name]) for name in names or shown.state)

    def handout_scene(self) -> tuple[Scene, str]:
        """The scene for a handout: the tour's key step, unless the lab has been changed."""
        if self.tour and self.scene.state is self.opening:
            return self.tour_scene(self.tour.key + 1)
        return self.scene, self.tour_sentence

    @cached_property
    def _scratch(self) -> "LabState":
        """A second lab, which no page shows, to make the tour's moves in."""
        return LabState(
            replace(self.painter),  # a copy, or each step would cost a narrow page two new figures
            self.opening,
            presets=self.presets,
            buttons=self.buttons,
            tucked=self.tucked,
            clamps=self.clamps,
        )

    def action_for(self, move: str) -> Action:
        """The action for a move that names a preset, a button or "pin"."""
        if move in self.presets:
            return {"do": "preset", "name": move}
        if move in self.buttons:
            return {"do": "button", "name": move}
        if move == "pin":
            return {"do": "pin"}
        known = ", ".join([*self.presets, *self.buttons, "pin"])
        raise ValueError(f"The tour's move {move!r} is none of this lab's: {known}.")

    def _run_step(self, tour: Tour, step: int) -> tuple[Scene, str]:
        """Make a step's moves, from the step before. Returns its scene and its sentence."""
        sentence, *moves = tour.steps[step - 1]
        before = self.scene
        try:
            for move in moves:
                if self.points:
                    self.paint()  # `update` keeps the limits only of a picture that has been drawn
                if isinstance(move, str):
                    self.do(self.action_for(move))
                else:
                    self.update(move(self.state) if callable(move) else move)
            if isinstance(sentence, str):
                readouts = self.paint_result.notes.readouts
                text = filled_in(sentence, self.state, readouts, self.painter.conventions)
            else:
                text = str(sentence(self.state))
        except Exception as error:
            cause = f"{error}" if isinstance(error, ValueError) else f"{error!r}."
            if self.paint_result.error:
                cause += f" The view failed: {self.paint_result.error}"
            self.scene = before
            raise ValueError(f"Step {step} of the tour cannot be shown. {cause}") from error
        return replace(self.fixed_scene(), step=step), text

    def _go_to_step(self, action: Action) -> None:
        """Go to a step, or part of the way. Steps that follow each other are one step to undo."""
        scene, _ = self.tour_scene(action["step"])
        gesture = _Gesture("tour", action.get("gesture"))
        if gesture != self._gesture:
            self._animation_start = self.scene.state
        if action.get("time", 1) < 1:
            start, end = self._animation_start, scene.state
            state = state_between(start, end, action["time"], self.points, self.sliders)
            scene = replace(scene, state=self._changed(state))
        scene = replace(scene, hidden=action.get("hidden", False))
        if self.scene.narrow:
            scene = self.painter.with_points_in_view(scene)
        if self._gesture.subject == "tour":
            self._set_scene(replace(self.scene, **_content(scene)))
        else:
            self._commit(gesture=gesture, **_content(scene))
        self._gesture = gesture


def _content(scene: Scene) -> dict[str, Any]:
    """The fields that a tour or a reset sets. The table and the page's width are the reader's."""
    return {name: value for name, value in vars(scene).items() if name not in ("table", "narrow")}
