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
from svmviz_labs.memory.lab_memory import LabMemory
from svmviz_labs.messages import Action
from svmviz_labs.prefetch import Prefetcher
from svmviz_labs.render.painter import figure_bytes
from svmviz_labs.render.panel import MIN_SLIDE_FONT

_HERE = Path(__file__).parent
_FORMATS = ("svg", "pdf", "png")
_open_pages: WeakSet["Page"] = WeakSet()


class Canvas(anywidget.AnyWidget):
    _esm = bundle(_HERE / "js" / "lab.js")
    _css = (_HERE / "lab.css").read_text(encoding="utf-8")

    setup = traitlets.Dict().tag(sync=True)
    frame = traitlets.Unicode().tag(sync=True)  # JSON, which ipywidgets then need not walk
    marks_svg = traitlets.Unicode().tag(sync=True)  # what the view drew
    backdrop_and_legends: Any = traitlets.List().tag(sync=True)  # SVG that seldom changes
    to_write = traitlets.Unicode().tag(sync=True)  # into the cell's metadata: see memory/cell.py


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)


class Page:
    """`source()` gives the Python that builds the lab as it stands."""

    def __init__(
        self, controls: Controls, source: Callable[[], str], memory: LabMemory | None
    ) -> None:
        self.controls, self.source, self.memory = controls, source, memory
        self.lab_state = controls.lab_state
        self.prefetcher = Prefetcher(controls, self._send_prefetched)
        self._answered: dict[str, int] = {}  # the last action of each browser tab
        self._refusal = ""
        self._in_message = False
        self._draw_time = 0.0  # the seconds that the last frame took
        self._free_at = 0.0  # when it ended
        self._timer: asyncio.TimerHandle | None = None
        for control in controls.named.values():
            outputs.reopen(control)  # it is closed if this lab has been on a page before
        # The browser reads the first frame as it opens the widget, so it cannot follow later.
        widget_id = uuid.uuid4().hex
        self.canvas = Canvas(model_id=widget_id, setup=self._setup(widget_id), **self._traits())
        self.canvas.on_msg(lambda _, message, __: self.handle_message(message))
        below = [c for k, c in controls.named.items() if k not in self.lab_state.tucked]
        tucked = [c for k, c in controls.named.items() if k in self.lab_state.tucked]
        rows = [
            widgets.Box(below).add_class("svmviz-controls"),
            widgets.Box(tucked).add_class("svmviz-options"),
        ]
        self.box = widgets.VBox([self.canvas, *(row for row in rows if row.children)])
        self.box.add_class("svmviz")
        self._widgets = [self.box, self.canvas, *rows]
        self.lab_state.watchers.append(self._on_change)
        _open_pages.add(self)

    def _setup(self, widget_id: str) -> dict[str, object]:
        lab_state = self.lab_state
        controls = []
        for name, trait in self.controls.synced.items():
            control = self.controls.named[name]
            controls.append(
                {"name": name, "id": control.model_id, "trait": trait, "slider": is_slider(control)}
            )
        return {
            "id": widget_id,
            "controls": controls,
            "presets": list(lab_state.presets),
            "buttons": list(lab_state.buttons),
            "steps": len(lab_state.tour.steps) if lab_state.tour else 0,
            "options": bool(lab_state.tucked),
            "editable": any(each.labels for each in lab_state.points.values()),
            "movable": any(each.only != [] for each in lab_state.points.values()),
            "minFont": MIN_SLIDE_FONT,
            "pinButton": lab_state.painter.conventions.pin_button,
        }

    def close(self) -> None:
        self.prefetcher.select(None)
        if self._timer:
            self._timer.cancel()
        self.lab_state.watchers.remove(self._on_change)
        _open_pages.discard(self)
        for widget in self._widgets:
            outputs.close(widget)
        for control in self.controls.named.values():
            shared = any(control in page.controls.named.values() for page in _open_pages)
            if not shared and not outputs.names_of(control):
                outputs.close(control)

    def handle_message(self, message: dict[str, Any]) -> None:
        """A message from js/link.js: numbered actions, or the slider to prefetch frames for.

        Or what the lab's cell holds, when a notebook is opened again.
        """
        with scheduling.drawing_lock():
            if "found" in message and self.memory:
                self.memory.reopened(message["found"])
                self._on_change()
                return
            if "prefetch" in message:
                self.prefetcher.select(message["prefetch"], message["tab"])
                return
            done = self._answered.get(message["tab"], 0)
            actions = [action for action in message["actions"] if action["n"] > done]
            if not actions:  # a later message has overtaken this one
                return
            self._in_message = True
            for action in actions:
                self._answered[message["tab"]] = action["n"]
                try:
                    self._do(action)
                except Exception as error:  # the page shows a sentence, never a traceback
                    self._refusal = str(error)
            self._in_message = False
            self._on_change()

    def _do(self, action: Action) -> None:
        match action["do"]:
            case "slide":
                self.controls.slide(action["name"], action["setting"], action.get("gesture"))
            case "type":
                self.controls.typed(action["name"], action["text"])
            case "resize":
                self.lab_state.painter.slide_size = action["size"]
                self.lab_state.do({"do": "narrow", "on": False})  # which draws the scene again
            case "copy":
                self.canvas.send({"n": action["n"], "source": self.source()})
            case "save" if action["format"] in _FORMATS:
                picture = figure_bytes(self.lab_state.figure(), action["format"])
                self.canvas.send({"n": action["n"], "format": action["format"]}, [picture])
            case _:
                self.lab_state.do(action)

    def _on_change(self) -> None:
        """Send the new scene's frame, unless a newer one seems to be waiting.

        A message that comes the moment the kernel is free has stood in a queue, and others may
        stand behind it. A short pause lets them in, so that only the newest is drawn.
        """
        if self._in_message:  # `handle_message` calls this again, after its last action
            return
        if self._timer:
            self._timer.cancel()
        pause = 0.002 + self._draw_time / 10
        queued = time.monotonic() - self._free_at < pause
        self._timer = scheduling.later(2 * pause, self._send_frame) if queued else None
        if self._timer:
            self._free_at = time.monotonic() + pause
        else:
            self._send_frame()

    def _send_frame(self) -> None:
        with scheduling.drawing_lock():
            start = time.monotonic()
            with self.canvas.hold_sync():
                for trait, value in self._traits().items():
                    setattr(self.canvas, trait, value)
            self._refusal = ""
            self._free_at = time.monotonic()
            self._draw_time = self._free_at - start
            self.prefetcher.wake()

    def _traits(self) -> dict[str, object]:
        frame: dict[str, Any] = {
            **self.lab_state.frame(),
            "version": self.lab_state.version,
            "settings": list(self.controls.settings({}).values()),
            "answered": self._answered,
            "refusal": self._refusal,
            "redo": bool(self.lab_state.undone),
            "memory": self.memory.notice if self.memory else "",
            "drawMs": round(1000 * self._draw_time, 1),
        }
        backdrop, marks, legends = frame.pop("layers")
        return {
            "backdrop_and_legends": [backdrop, legends],
            "marks_svg": marks,
            "frame": as_json(frame),
            "to_write": self.memory.store.to_write if self.memory else "",
        }

    def _send_prefetched(self, frame: dict[str, object]) -> int:
        text = as_json(frame)
        self.canvas.send({"prefetched": text})
        return len(text)
