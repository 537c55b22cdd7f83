"""Verdicts, hints and solutions show when they are made, wherever they stand in a cell.

Jupyter would show only a cell's last value. As that may be one of these, each stays silent for the
rest of the cell that made it. In a later cell, or outside IPython, it is an ordinary value.
"""

import inspect
import linecache
import sys
from types import FrameType
from typing import Self

from IPython import get_ipython
from IPython.display import Markdown, display
from IPython.lib.pretty import PrettyPrinter

_shown_in_this_cell: dict[int, object] = {}


def _next_cell(_: object) -> None:
    _shown_in_this_cell.clear()
    get_ipython().events.unregister("pre_run_cell", _next_cell)


class ShownOnce:
    """A value that `show` puts on the page. A subclass says how it looks, in `formats`."""

    def formats(self) -> dict[str, str]:
        raise NotImplementedError

    def show(self) -> Self:
        if shell := get_ipython():
            display(self.formats(), raw=True)
            shell.events.register("pre_run_cell", _next_cell)
            _shown_in_this_cell[id(self)] = self
        return self

    def _ipython_display_(self) -> None:
        if id(self) not in _shown_in_this_cell:
            display(self.formats(), raw=True)

    def __repr__(self) -> str:
        return self.formats()["text/plain"]

    def _repr_pretty_(self, printer: PrettyPrinter, cycle: bool) -> None:
        printer.text("(shown above)" if id(self) in _shown_in_this_cell else repr(self))

    def __str__(self) -> str:
        if id(self) in _shown_in_this_cell and _prints(sys._getframe(1)):
            return ""
        return repr(self)


def _prints(frame: FrameType) -> bool:
    """Whether the frame is in a call of print, and not of str, which must get the whole text."""
    place = inspect.getframeinfo(frame, context=0).positions
    if place is None or place.lineno is None:
        return False
    line = linecache.getline(frame.f_code.co_filename, place.lineno)
    return line.encode()[place.col_offset :].startswith(b"print(")


class Note(ShownOnce, Markdown):
    """A hint or a solution. Its Markdown is in `data`."""

    def formats(self) -> dict[str, str]:
        text = str(self.data)
        return {"text/markdown": text, "text/plain": text.partition("\n\n![")[0]}
