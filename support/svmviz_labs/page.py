"""A lab on the page: its widgets, the actions that come in and the frames that go out."""

import asyncio
import json
import time
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any
from weakref import WeakSet

import anywidget
import ipywidgets as widgets
import traitlets

from svmviz_labs import outputs, scheduling
from svmviz_labs.bundle import bundle
from svmviz_labs.controls import Controls, is_slider
from svmviz_labs.prefetch import Prefetcher
from svmviz_labs.projector import LEAST_TYPE, Projector
from svmviz_labs.render.painter import figure_bytes

_HERE = Path(__file__).parent
_FORMATS = ("svg", "pdf", "png")
_open: WeakSet["Page"] = WeakSet()


class Canvas(anywidget.AnyWidget):
    _esm = bundle(_HERE / "js" / "lab.js")
    _css = (_HERE / "lab.css").read_text(encoding="utf-8")

    setup = traitlets.Dict().tag(sync=True)
    frame = traitlets.Unicode().tag(sync=True)  # JSON, which ipywidgets then need not walk
    marks = traitlets.Unicode().tag(sync=True)
    still: Any = traitlets.List().tag(sync=True)  # the frame's backdrop and legend, seldom sent


def as_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)


class Page:
    """`source()` gives the Python that builds the lab as it stands."""

    def __init__(self, controls: Controls, source: Callable[[], str]) -> None:
        self.controls, self.lab_state, self.source = controls, controls.lab_state, source
        self.prefetcher = Prefetcher(controls, self._send_ahead)
        self._answered: dict[str, int] = {}  # the last action of each browser tab
        self._refusal = ""
        self._hearing = False
        self._cost = self._free_at = 0.0  # the seconds that a frame takes; when the last ended
        self._timer: asyncio.TimerHandle | None = None
        for control in controls.named.values():
            outputs.reopen(control)  # it is closed if this lab has been on a page before
        # The browser reads the first frame as it opens the widget, so it cannot follow later.
        name = uuid.uuid4().hex
        self.canvas = Canvas(model_id=name, setup=self._setup(name), **self._traits())
        self.canvas.on_msg(lambda _, message, __: self.hear(message))
        named, tucked = controls.named, self.lab_state.tucked
        rows = [
            widgets.Box([c for k, c in named.items() if (k in tucked) == away]).add_class(kind)
            for away, kind in ((False, "svmviz-controls"), (True, "svmviz-options"))
        ]
        self.box = widgets.VBox([self.canvas, *(row for row in rows if row.children)])
        self.box.add_class("svmviz")
        self._own = [self.box, self.canvas, *rows]
        self.lab_state.watchers.append(self._changed)
        _open.add(self)

    def _setup(self, name: str) -> dict[str, Any]:
        lab_state, points = self.lab_state, self.lab_state.points.values()
        return {
            "id": name,
            "controls": [
                {"name": keyword, "id": control.model_id, "trait": trait}
                | {"slider": is_slider(control)}
                for keyword, trait in self.controls.synced.items()
                for control in [self.controls.named[keyword]]
            ],
            "presets": list(lab_state.presets),
            "buttons": list(lab_state.buttons),
            "steps": len(lab_state.tour.steps) if lab_state.tour else 0,
            "options": bool(lab_state.tucked),
            "editable": any(each.labels for each in points),
            "movable": any(each.only != [] for each in points),
            "leastType": LEAST_TYPE,
        }

    def close(self) -> None:
        self.prefetcher.want(None)
        if self._timer:
            self._timer.cancel()
        self.lab_state.watchers.remove(self._changed)
        _open.discard(self)
        shared = [control for page in _open for control in page.controls.named.values()]
        unused = [c for c in self.controls.named.values() if c not in shared]
        for widget in self._own + [c for c in unused if not outputs.names_of(c)]:
            outputs.close(widget)

    def hear(self, message: dict[str, Any]) -> None:
        """A message from js/link.js: numbered actions, or the slider to draw ahead."""
        with scheduling.drawing_lock():
            if "want" in message:
                self.prefetcher.want(message["want"], message["tab"])
                return
            self._hearing = True
            for action in message["actions"]:
                self._answered[message["tab"]] = action["n"]
                try:
                    self._do(action)
                except Exception as error:  # the page shows a sentence, never a traceback
                    self._refusal = str(error)
            self._hearing = False
            self._changed()

    def _do(self, action: dict[str, Any]) -> None:
        match action["do"]:
            case "slide":
                self.controls.slid(action["name"], action["setting"], action.get("gesture"))
            case "type":
                self.controls.typed(action["name"], action["text"])
            case "room":
                self._project(tuple(action["size"]))
            case "copy":
                self.canvas.send({"n": action["n"], "source": self.source()})
            case "save" if action["format"] in _FORMATS:
                picture = figure_bytes(self.lab_state.figure(), action["format"])
                self.canvas.send({"n": action["n"], "format": action["format"]}, [picture])
            case _:
                self.lab_state.do(action)

    def _project(self, room: tuple[float, float]) -> None:
        """Draw for a slide from now on, in this many inches."""
        self.lab_state.painter = Projector.of(self.lab_state.painter, room)
        self.lab_state.do({"do": "narrow", "on": False})  # which draws the scene again

    def _changed(self) -> None:
        """Show the new scene, unless a newer one seems to be waiting.

        A message that comes the moment the kernel is free has stood in a queue, and others may
        stand behind it. A short breath lets them in, so that only the newest is drawn.
        """
        if self._hearing:
            return
        if self._timer:
            self._timer.cancel()
        breath = 0.002 + self._cost / 10
        queued = time.monotonic() - self._free_at < breath
        self._timer = scheduling.later(2 * breath, self._show) if queued else None
        if self._timer:
            self._free_at = time.monotonic() + breath
        else:
            self._show()

    def _show(self) -> None:
        with scheduling.drawing_lock():
            start = time.monotonic()
            with self.canvas.hold_sync():
                for trait, value in self._traits().items():
                    setattr(self.canvas, trait, value)
            self._refusal, self._free_at = "", time.monotonic()
            self._cost = self._free_at - start
            self.prefetcher.wake()

    def _traits(self) -> dict[str, Any]:
        frame = self.lab_state.frame()
        backdrop, marks, legend = frame.pop("layers")
        frame |= {
            "version": self.lab_state.version,
            "settings": list(self.controls.settings({}).values()),
            "answered": self._answered,
            "refusal": self._refusal,
            "cost": round(1000 * self._cost, 1),
        }
        return {"still": [backdrop, legend], "marks": marks, "frame": as_json(frame)}

    def _send_ahead(self, frame: dict[str, Any]) -> int:
        text = as_json(frame)
        self.canvas.send({"ahead": text})
        return len(text)
