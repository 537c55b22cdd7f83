"""A live widget as a cell's output, and how it is freed once no cell shows it.

What the package's Python needs from the insides of IPython and ipywidgets is here. Each
use only tidies up, and labs work without it.
"""

import base64
import gc
import logging
from collections import deque
from functools import cache
from typing import Any, Protocol

from IPython import get_ipython
from ipywidgets import Widget

from svmviz_labs import scheduling


class Closable(Protocol):
    def close(self) -> None: ...


_shown_now: list[Closable] = []
_shown_by_cell: dict[str, list[Closable]] = {}
_closed: deque[str] = deque(maxlen=5000)  # ids; ample for all the labs of a notebook


def mimebundle(owner: Closable, widget: Widget, png: bytes, text: str) -> tuple[dict, dict]:
    """The output for a live widget. `owner` is closed once no cell shows it any more."""
    if watch_cells():
        _shown_now.append(owner)
    data = {
        "application/vnd.jupyter.widget-view+json": widget.get_view_spec(),
        "image/png": base64.b64encode(png).decode(),
        "text/plain": text,
    }
    return data, {"svmviz": {}}  # the mark that server.py looks for


@cache
def watch_cells() -> bool:
    """Follow the notebook's cells from now on, if this is a notebook."""
    if shell := get_ipython():
        shell.events.register("pre_run_cell", scheduling.cell_begins)
        shell.events.register("post_run_cell", _after_cell)
    return shell is not None


def forget(owner: Closable) -> None:
    for owners in (_shown_now, *_shown_by_cell.values()):
        owners[:] = [other for other in owners if other is not owner]


def names_of(thing: object) -> list[str]:
    """The notebook's own variables that hold this very thing."""
    shell = get_ipython()
    names = list(shell.user_ns.items()) if shell else []
    return [name for name, value in names if value is thing and not name.startswith("_")]


def reopen(widget: Widget) -> None:
    for part in _parts(widget):
        part.open()


def close(widget: Widget) -> None:
    """Close a widget and its parts, and drop the moves that are still on their way to them."""
    logging.getLogger("Comm").addFilter(_is_unexpected)
    for part in reversed(_parts(widget)):
        if part.comm is not None:
            _closed.append(part.model_id)
        part.close()


def _parts(widget: Widget) -> list[Widget]:
    """A widget, after the layout and style widgets that it owns."""
    owned = [getattr(widget, name, None) for name in ("layout", "style")]
    return [part for part in (*owned, widget) if isinstance(part, Widget)]


def _is_unexpected(record: logging.LogRecord) -> bool:
    """The kernel warns of each message for a closed widget, and JupyterLab's log lights up."""
    return record.getMessage().removeprefix("No such comm: ") not in _closed


def _after_cell(result: object) -> None:
    try:
        # ipywidgets keeps every widget until it is closed, so each run would leave a lab behind.
        cell = getattr(getattr(result, "info", None), "cell_id", None)
        replaced = _shown_by_cell.pop(cell, []) if cell else []
        if cell and _shown_now:
            _shown_by_cell[cell] = _shown_now.copy()
        _shown_now.clear()
        for owner in replaced:
            if not any(owner in owners for owners in _shown_by_cell.values()):
                owner.close()
                _drop_from_history(owner)
        if replaced:
            gc.collect()  # figures are full of cycles, and dozens would pile up before Python looks
    finally:
        scheduling.cell_ends()


def _drop_from_history(owner: Closable) -> None:
    """IPython remembers the result of every run, and its picture: a quarter of a megabyte."""
    shell: Any = get_ipython()
    results = shell.user_ns.get("Out", {})
    for run in [run for run, result in results.items() if result is owner]:
        del results[run]
        getattr(shell.history_manager, "outputs", {}).pop(run, None)
        for names in (shell.user_ns, getattr(shell, "user_ns_hidden", {})):
            names.pop(f"_{run}", None)
