"""What a view can change outside its figure: matplotlib's rcParams, and pyplot's figures."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl


def rc_params() -> dict[Any, object]:
    return dict(dict.items(mpl.rcParams))  # reading them in the usual way would import pyplot


def rc_params_are(copy: dict[Any, object]) -> bool:
    return dict.__eq__(mpl.rcParams, copy)


@contextmanager
def rc_params_restored() -> Iterator[None]:
    """As `rc_context`, which would take a quarter of a frame's time."""
    before = rc_params()
    try:
        yield
    finally:
        if not rc_params_are(before):
            before["backend"] = dict.get(mpl.rcParams, "backend")  # chosen once, on first use
            dict.update(mpl.rcParams, before)


def _figures() -> dict[int, int]:
    """pyplot's figures, with the count of artists in the one that `plt.plot` would draw on."""
    plt = sys.modules.get("matplotlib.pyplot")
    if plt is None or not plt.get_fignums():
        return {}
    current = plt.gcf()
    count = sum(len(ax.get_children()) for ax in current.axes)
    return dict.fromkeys(plt.get_fignums(), 0) | {current.number: count}


class PyplotGuard:
    """Notices a view that draws with pyplot, where the lab would never show it."""

    def __init__(self) -> None:
        self._was_used = False

    @contextmanager
    def watch(self) -> Iterator[None]:
        # Cells run on the main thread. Seen from another, a new figure may be a cell's.
        if not (self._was_used or threading.current_thread() is threading.main_thread()):
            yield
            return
        before = _figures()
        try:
            yield
        finally:
            after = _figures()
            for number in after.keys() - before.keys():
                sys.modules["matplotlib.pyplot"].close(number)
        if after.items() - before.items():
            self._was_used = True
            raise ValueError(
                "This view draws with plt, which a lab cannot show. "
                "Draw on the view's first argument: ax.plot(...) in place of plt.plot(...)."
            )
