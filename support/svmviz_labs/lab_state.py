"""`LabState`: all of a lab's state, and what each action does to it. It needs no widget.

The page and the tests drive it alike: `do(action)`, then `frame()`.
"""

import time
from collections import deque
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import cached_property
from types import MappingProxyType
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from svmviz_labs import points as edit
from svmviz_labs.render.painter import Drawn, Painter
from svmviz_labs.scene import Scene
from svmviz_labs.tour import Between, Sentence, Tour, on_the_way, worded
from svmviz_labs.values import as_labels, as_points, check_names, own, same

Changes = Mapping[str, Any]
_UNDO_STEPS = 100
_PAUSE = 1.0  # seconds of rest that split a run of key presses into two undo steps


class LabState:
    """limits: for some keywords, a function that gives the nearest value that is allowed.

    sliders: for those that can glide in a tour, a function that gives the values on the way.
    """

    def __init__(
        self,
        painter: Painter,
        state: Changes,
        *,
        presets: Mapping[str, Changes],
        buttons: Mapping[str, Callable[[Changes], Changes]],
        tucked: Collection[str],
        limits: Mapping[str, Callable[[Any], Any]],
        sliders: Mapping[str, Between] = MappingProxyType({}),
        tour: Tour | None = None,
    ) -> None:
        self.painter, self.points, self.limits = painter, painter.points, limits
        self.presets = {str(name): own(dict(changes)) for name, changes in presets.items()}
        self.buttons, self.tucked = dict(buttons), tuple(tucked)
        self.sliders, self.tour = sliders, tour
        self._labels = {points.labels for points in self.points.values() if points.labels}
        check_names([*tucked, *self._labels, *(k for to in presets.values() for k in to)], state)
        self.opening = MappingProxyType(self._accept(state))
        self.scene = Scene(self.opening, table=painter.made_for_table)
        self.snap = any(points.snap for points in self.points.values())
        self.version = 0  # counts every change but a "set", which the controls themselves show
        self.watchers: list[Callable[[], None]] = []  # each is called after every change
        self._past: deque[dict[str, Any]] = deque(maxlen=_UNDO_STEPS)  # fields of earlier scenes
        self._gesture: tuple[Any, int | None, float] = (None, None, 0.0)
        self._set_out: Changes = self.opening  # where the tour's present glide began
        self._last: tuple[Scene, dict[str, Any], Drawn] | None = None
        self._classes: dict[str, list[Any]] = {}
        self._stops = [(Scene(self.opening, table=painter.made_for_table), "")]

    @property
    def state(self) -> Changes:
        return MappingProxyType(own(dict(self.scene.state)))

    def frame(self) -> dict[str, Any]:
        """All that a page shows: the picture of the present scene, and how the tools stand."""
        scene, (name, chosen) = self.scene, self.scene.preset
        edited = name and not all(same(scene.state[key], chosen[key]) for key in self.points)
        on = {"snap": self.snap, "hide": scene.hidden, "table": scene.table}
        return self._draw()[0] | {
            "undo": bool(self._past),
            "preset": name,
            "fresh": scene.state is chosen,
            "edited": bool(edited),
            "narrow": scene.narrow,
            "step": scene.step,
            "said": self.tour_sentence,
            "on": on | {"pin": bool(scene.pinned)},
        }

    @property
    def drawn(self) -> Drawn:
        return self._draw()[1]

    @property
    def tour_scenes(self) -> list[tuple[Scene, str]]:
        """The opening scene, then that of each step of the tour, with its sentence."""
        count = len(self.tour.steps) if self.tour else 0
        return [self.tour_scene(step) for step in range(count + 1)]

    def tour_scene(self, step: int) -> tuple[Scene, str]:
        """One of `tour_scenes`. The tour is rehearsed only as far as anybody has asked for."""
        steps = self.tour.steps if self.tour else ()
        for number in range(len(self._stops), step + 1):
            sentence, *moves = steps[number - 1]
            self._stops.append(self._rehearsal._rehearse(number, sentence, moves))
        return self._stops[step]

    @cached_property
    def _rehearsal(self) -> "LabState":
        return LabState(
            replace(self.painter),  # a copy, or each step would cost a narrow page two new figures
            self.opening,
            presets=self.presets,
            buttons=self.buttons,
            tucked=self.tucked,
            limits=self.limits,
        )

    def _rehearse(self, step: int, sentence: Sentence, moves: list[Any]) -> tuple[Scene, str]:
        before = self.scene
        try:
            for move in moves:
                self._make(move)
            said = worded(sentence, self.state, self.drawn.notes.readouts, self.painter.conventions)
        except Exception as error:
            cause = f"{error}" if isinstance(error, ValueError) else f"{error!r}."
            if self.drawn.error:
                cause += f" The view failed: {self.drawn.error}"
            self.scene = before
            raise ValueError(f"Step {step} of the tour cannot be shown. {cause}") from error
        return replace(self._held(), step=step), said

    @property
    def tour_sentence(self) -> str:
        """The tour's sentence, for as long as the picture is the one that it speaks of."""
        if not self.scene.step or self.scene.hidden:
            return ""
        stop, said = self.tour_scene(self.scene.step)
        return said if all(same(self.scene.state[k], v) for k, v in stop.state.items()) else ""

    def handout_scene(self) -> tuple[Scene, str]:
        """The scene for a handout: the tour's key step, unless the lab has been changed."""
        if self.tour and self.scene.state is self.opening:
            return self.tour_scene(self.tour.key + 1)
        return self.scene, self.tour_sentence

    def preview(self, changes: Changes) -> dict[str, Any]:
        """The picture that these settings would give. Nothing changes."""
        scene = self._held()
        return self.painter.frame(replace(scene, state={**scene.state, **changes}))[0]

    def figure(self) -> Figure:
        return self.painter.figure(self.scene)[0]

    def free(self) -> None:
        """Give up the history and the figure. The state stays."""
        self._past.clear()
        self._last = self.painter.sheet = None
        if "_rehearsal" in vars(self):
            self._rehearsal.free()

    def update(self, changes: Changes) -> None:
        """Change the state as one step, and fit the axes again if its points need that."""
        state = self._changed(changes)
        stays = self._last and not any(self._leaves_window(k, state) for k in self.points)
        self._step(state=state, held=self._held().held if stays else {})

    def do(self, action: Mapping[str, Any]) -> None:
        """Do what a hand did. An action that is refused raises ValueError, and changes nothing."""
        scene = self.scene
        match action["do"]:
            case "set":
                changes, drag = action["values"], action.get("gesture")
                subject = tuple(changes) if action.get("slider") else None
                self._glide(self._changed(changes), subject, drag, counts=False)
            case "amend":  # as part of the last step
                self._go(replace(scene, state=self._changed(action["values"])))
            case "button":
                self.update(self.buttons[action["name"]](self.state))
            case "preset":
                kept = {name: scene.state[name] for name in self.tucked}
                state = self._changed({**self.opening, **kept, **self.presets[action["name"]]})
                self._step(state=state, held={}, pinned=(), preset=(action["name"], state))
            case "reset":
                self._step(**_on_tour(Scene(self.opening)))
            case "tour":
                self._show_step(action)
            case "undo" if self._past:
                self._gesture = (None, None, 0.0)
                self._go(replace(scene, **self._past.pop()))
            case "snap":
                self.snap = not self.snap
                self._go(scene)
            case "hide":
                self._go(replace(self._held(), hidden=not scene.hidden))
            case "pin":
                self._go(replace(self._held(), pinned=() if scene.pinned else self.drawn.lines))
            case "table":
                self._go(replace(self.painter.covering(self._held()), table=not scene.table))
            case "narrow":
                self._go(replace(self.painter.covering(self._held()), narrow=action["on"]))
            case "move" | "nudge":
                name, row = action["name"], action["row"]
                state = self._changed({name: edit.moved(scene.state[name], row, self._to(action))})
                self._glide(state, (name, row), action.get("gesture"))
            case "add" | "relabel" | "delete" if self.points[action["name"]].labels:
                self._step(state=self._changed(self._edited(action)), held=self._held().held)

    def action_named(self, move: str) -> dict[str, str]:
        """The action for a tour's move that names a preset, a button or "pin"."""
        if move in self.presets:
            return {"do": "preset", "name": move}
        if move in self.buttons:
            return {"do": "button", "name": move}
        if move == "pin":
            return {"do": "pin"}
        known = ", ".join([*self.presets, *self.buttons, "pin"])
        raise ValueError(f"The tour's move {move!r} is none of this lab's: {known}.")

    def _make(self, move: Any) -> None:
        """Make one move of a tour."""
        if self.points:
            self._draw()  # `update` keeps the axes of a picture that has been seen
        if isinstance(move, str):
            self.do(self.action_named(move))
        else:
            self.update(move(self.state) if callable(move) else move)

    def _show_step(self, action: Mapping[str, Any]) -> None:
        """Go to a step, or part of the way. Steps that follow each other are one step to undo."""
        stop, time = self.tour_scene(action["step"])[0], action.get("time", 1)
        subject, glide, _ = self._gesture
        if (subject, glide) != ("tour", action.get("gesture")):
            self._set_out = self.scene.state
        state = stop.state
        if time < 1:
            state = self._changed(on_the_way(self._set_out, state, time, self.points, self.sliders))
        scene = replace(stop, state=state, hidden=action.get("hidden", False))
        fields = _on_tour(self.painter.covering(scene) if self.scene.narrow else scene)
        if subject == "tour":
            self._go(replace(self.scene, **fields))
        else:
            self._step(**fields)
        self._gesture = ("tour", action.get("gesture"), 0.0)

    def _draw(self) -> tuple[dict[str, Any], Drawn]:
        if self._last is None or self._last[0] is not self.scene:
            self._last = (self.scene, *self.painter.frame(self.scene))
        return self._last[1:]

    def _held(self) -> Scene:
        """The scene, with its axes held where its own picture has them."""
        state = self.scene.state
        if self.scene.held or not any(edit.movable(p, state[k]) for k, p in self.points.items()):
            return self.scene
        return replace(self.scene, held=self.drawn.held)

    def _accept(self, changes: Changes) -> dict[str, Any]:
        accepted = {}
        for name, value in changes.items():
            if name in self.limits:
                accepted[name] = self.limits[name](value)
                continue
            if name in self.points:
                value = as_points(name, value)
                edit.movable(self.points[name], value)
            elif name in self._labels:
                value = as_labels(name, value)
            accepted[name] = own(value)
        return accepted

    def _changed(self, changes: Changes) -> Changes:
        """The state that these changes would give, checked."""
        check_names(changes, self.opening)
        state = {**self.scene.state, **self._accept(changes)}
        for name, points in self.points.items():
            if points.labels and len(state[points.labels]) != len(state[name]):
                raise ValueError(f"{name} and {points.labels} must have the same number of rows.")
        return MappingProxyType(state)

    def _leaves_window(self, name: str, state: Changes) -> bool:
        """Whether new points differ in number from the old, or lie outside the picture."""
        if state[name] is self.scene.state[name]:
            return False
        P = edit.coordinates(state[name])
        if P.shape != edit.coordinates(self.scene.state[name]).shape:
            return True
        panels = set(self.points[name].panels) & self._held().held.keys()
        windows = [np.sort(self.drawn.limits[panel]).T[:, : P.shape[1]] for panel in panels]
        return any(((low > P) | (high < P)).any() for low, high in windows)

    def _glide(self, state: Changes, subject: Any, drag: int | None, counts: bool = True) -> None:
        """One drag, or one run of key presses, on one subject is a single step to undo."""
        last_subject, last_drag, when = self._gesture
        goes_on = time.monotonic() - when < _PAUSE if drag is None else drag == last_drag
        if subject is not None and subject == last_subject and goes_on:
            self._go(replace(self._held(), state=state), counts)
            drag = last_drag
        else:
            self._step(counts, state=state, held=self._held().held)
        self._gesture = (subject, drag, time.monotonic())

    def _step(self, counts: bool = True, **fields: Any) -> None:
        """Change some fields of the scene, and remember them for Undo."""
        self._past.append({name: getattr(self.scene, name) for name in fields})
        self._gesture = (None, None, 0.0)
        try:
            self._go(replace(self.scene, **fields), counts)
        except Exception:
            self._go(replace(self.scene, **self._past.pop()))
            raise

    def _go(self, scene: Scene, counts: bool = True) -> None:
        for name in self._labels:
            if scene.state[name] is not self.scene.state[name]:
                self._classes[name] = self._known_classes(name)
        self.scene = scene
        self.version += counts
        for watcher in self.watchers:
            watcher()

    def _known_classes(self, name: str) -> list[Any]:
        """The classes of these labels, with one whose last point has gone."""
        present = list(dict.fromkeys(self.scene.state[name].tolist()))
        before = self._classes.get(name, [])
        return before if len(present) == 1 and present[0] in before else present

    def _edited(self, action: Mapping[str, Any]) -> Changes:
        name, key = action["name"], str(self.points[action["name"]].labels)
        value, labels = self.scene.state[name], self.scene.state[key]
        rows, classes = list(range(len(labels))), self._known_classes(key)
        row = rows[action["row"]]
        if action["do"] == "relabel":
            return {key: edit.relabelled(labels, row, classes)}
        if action["do"] == "delete":
            if len(rows) <= 2:
                raise ValueError("Two points must stay. Add another before you delete this one.")
            rows.remove(row)
            return {name: edit.taken(value, rows), key: edit.taken(labels, rows)}
        value, labels = edit.taken(value, [*rows, row]), edit.taken(labels, [*rows, row])
        if len(set(labels.tolist())) == 1:  # the new point brings the lost class back
            labels = edit.relabelled(labels, -1, classes)
        return {name: edit.moved(value, -1, self._to(action)), key: labels}

    def _to(self, action: Mapping[str, Any]) -> Any:
        """Where a point goes: to the pointer, or some steps from where it is."""
        state, points, panel = self.scene.state, self.points[action["name"]], action["panel"]
        # While the axes are held, the last picture will do, and a move that is skipped costs none.
        drawn = self._last[2] if self._last and self.scene.held else self.drawn
        window = edit.Window(drawn.to_page[panel], drawn.limits[panel], drawn.equal[panel])
        P = edit.coordinates(state[action["name"]])
        start = window.under(action["to"]) if "to" in action else np.resize(P[action["row"]], 2)
        place = window.place(start, action.get("by", (0, 0)), self.snap, points.snap)[: P.shape[1]]
        return points.constrain(place, state) if points.constrain else place


def _on_tour(scene: Scene) -> dict[str, Any]:
    """The fields that a tour or a reset sets. The table and the page's width are the reader's."""
    return {name: value for name, value in vars(scene).items() if name not in ("table", "narrow")}
