"""Send the frames for a slider's other stops to the browser before they are asked for."""

import threading
from collections.abc import Callable

from svmviz_labs import scheduling
from svmviz_labs.controls import Controls, stops

MOST_FRAMES = 200
MOST_BYTES = 12_000_000


class Prefetcher:
    """Works on a thread that ends when there is nothing left to send.

    `send(frame)` returns the frame's size. The browser keeps the frames of the newest batch only.
    """

    def __init__(self, controls: Controls, send: Callable[[dict[str, object]], int]) -> None:
        self._controls, self._send = controls, send
        self._slider: str | None = None
        self._tab: str | None = None
        self._context: object = None  # all that the frames of this batch depend on
        self._batch = 0
        self._sent: dict[str, int] = {}  # the size of the frame for each value
        self.thread: threading.Thread | None = None

    def select(self, name: str | None, tab: str | None = None) -> None:
        """Name the slider that has the pointer or the focus in this browser tab, if any has."""
        self._slider, self._tab = name, tab
        self.wake()

    def wake(self) -> None:
        """Call this while holding the drawing lock, after anything has changed."""
        if self.thread is None and self._slider:
            self.thread = scheduling.in_background(self._work)

    def _work(self) -> None:
        more = True
        while more:
            with scheduling.drawing_lock_when_idle():
                more = False
                try:
                    more = self._send_next()
                finally:
                    if not more:
                        self.thread = None

    def _send_next(self) -> bool:
        """Send one frame. Returns False if there was none to send."""
        name, controls, lab_state = self._slider, self._controls, self._controls.lab_state
        if name is None:
            return False
        others = controls.settings({}) | {name: None}
        context = (name, self._tab, lab_state.version, others, scheduling.cells_run)
        if context != self._context:
            self._context = context
            self._sent = {}
            self._batch += 1
        if len(self._sent) >= MOST_FRAMES or sum(self._sent.values()) >= MOST_BYTES:
            return False
        for value in stops(controls.named[name], lab_state.scene.state[name], MOST_FRAMES):
            if repr(value) not in self._sent:
                settings = list(controls.settings({name: value}).values())
                tags = {"version": lab_state.version, "settings": settings, "batch": self._batch}
                self._sent[repr(value)] = self._send({**lab_state.preview({name: value}), **tags})
                return True
        return False
