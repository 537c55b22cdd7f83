"""How labs share a kernel: who may draw, and when.

JupyterLab delivers widget messages on a thread of their own, and frames are prefetched on
another. matplotlib is not safe across threads, so all labs draw under one lock.
"""

import asyncio
import contextvars
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_QUIET = 0.06  # seconds without input before background work goes on: more than a drag's pace
_drawing = threading.RLock()
_waiting: list[None] = []  # one item per real input that wants the lock
_last_input = 0.0
_no_cell = threading.Event()
_no_cell.set()
cells_run = 0


@contextmanager
def drawing_lock() -> Iterator[None]:
    """The right to draw, for real input."""
    global _last_input
    _waiting.append(None)
    try:
        with _drawing:
            yield
    finally:
        _last_input = time.monotonic()
        _waiting.pop()


@contextmanager
def drawing_lock_when_idle() -> Iterator[None]:
    """The right to draw, once the input has paused and no cell is running."""
    while True:
        _no_cell.wait()
        time.sleep(max(0.002, _last_input + _QUIET - time.monotonic()))  # lets messages in
        with _drawing:
            input_has_paused = not _waiting and time.monotonic() >= _last_input + _QUIET
            if input_has_paused and _no_cell.is_set():
                yield
                return


def cell_begins(_: object = None) -> None:
    with drawing_lock():
        _no_cell.clear()


def cell_ends(_: object = None) -> None:
    global cells_run
    cells_run += 1
    _no_cell.set()


def in_background(work: Callable[[], None]) -> threading.Thread | None:
    """Start work on a thread, and return it; or None, on a host that has no threads."""
    # On ipykernel 7.0 a thread can send to a widget only from a copy of its parent's context.
    thread = threading.Thread(target=contextvars.copy_context().run, args=(work,), daemon=True)
    try:
        thread.start()
    except RuntimeError:
        return None
    return thread


def later(seconds: float, work: Callable[[], None]) -> asyncio.TimerHandle | None:
    """Do work between two messages; or return None, if the kernel may not get there soon."""
    try:
        return asyncio.get_running_loop().call_later(seconds, work) if _no_cell.is_set() else None
    except RuntimeError:
        return None
