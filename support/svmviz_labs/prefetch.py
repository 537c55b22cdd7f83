"""Send the frames for a slider's other stops to the browser before they are asked for."""

import threading
from collections.abc import Callable
from typing import Any

from svmviz_labs import scheduling
from svmviz_labs.controls import Controls, stops

MOST_FRAMES = 200
MOST_BYTES = 12_000_000


class Prefetcher:
    """Works on a thread that ends when there is nothing left to send.

    `send(frame)` returns the frame's size. The browser keeps the frames of the newest batch only.
    """

    def __init__(self, controls: Controls, send: Callable[[dict[str, Any]], int]) -> None:
        self._controls, self._send = controls, send
        self._wanted: tuple[str | None, Any] = (None, None)
        self._context: Any = None
        self._batch = 0
        self._sent: dict[Any, int] = {}
        self.thread: threading.Thread | None = None

    def want(self, name: str | None, tab: Any = None) -> None:
        """Name the slider that has the pointer or the focus in this browser tab, if any has."""
        self._wanted = (name, tab)
        self.wake()

    def wake(self) -> None:
        """Call this while holding the turn, after anything has changed."""
        if self.thread is None and self._wanted[0]:
            self.thread = scheduling.in_background(self._work)

    def _work(self) -> None:
        more = True
        while more:
            with scheduling.drawing_lock_when_idle():
                more = False
                try:
                    more = self._step()
                finally:
                    if not more:
                        self.thread = None

    def _step(self) -> bool:
        name, controls, lab_state = self._wanted[0], self._controls, self._controls.lab_state
        if name is None:
            return False
        others = controls.settings({}) | {name: None}
        context = (self._wanted, lab_state.version, others, scheduling.cells_run)
        if context != self._context:
            self._context, self._sent = context, {}
            self._batch += 1
        if len(self._sent) >= MOST_FRAMES or sum(self._sent.values()) >= MOST_BYTES:
            return False
        for value in stops(controls.named[name], lab_state.scene.state[name], MOST_FRAMES):
            if repr(value) not in self._sent:
                settings = list(controls.settings({name: value}).values())
                marks = {"version": lab_state.version, "settings": settings, "batch": self._batch}
                self._sent[repr(value)] = self._send(lab_state.preview({name: value}) | marks)
                return True
        return False
