"""Remember all that some matplotlib objects hold, to see what has changed and to put it back.

No setting is named here. Whatever a call alters, it alters in a dict, list, set or array that can
be reached from the objects, and every one of those is copied.
"""

from collections.abc import Hashable
from functools import cache, partial
from types import FunctionType, MethodType
from typing import Any

import numpy as np
from matplotlib.transforms import Affine2D, TransformNode

# Put back like the rest, but no part of how axes, titles and legends look: the view's marks, what
# is worked out from them, and bookkeeping. A name that is missing here costs time and no more.
_UNSEEN = frozenset({
    "containers", "legend_", "legends", "_current_image", "_mouseover_set",
    "_get_lines", "_get_patches_for_fill", "ignore_existing_data_limits", "_stale_viewlims",
    "_label", "_stale", "_remove_method", "_callbacks", "_parents", "_invalid",
})  # fmt: skip
_PLAIN = frozenset({str, int, float, bool, bytes, type(None), np.float64, np.int64, np.bool_})
_COLLECTIONS = (list, tuple, set)
_ABSENT = object()


class UnknownError(Exception):
    """A value, such as a user's function, may act differently though it looks the same."""


@cache
def _is_open(kind: type) -> bool:
    """Whether the attributes of such an object tell all about it."""
    home = kind.__module__.partition(".")[0]
    return home in ("matplotlib", "weakref", "_weakrefset") and kind.__dictoffset__ != 0


class Snapshot:
    """The state of `root`, and of all that it holds but the objects whose ids are in `known`."""

    def __init__(self, root: Any, known: dict[int, Any]) -> None:
        self.known = known | {id(root): root}
        self._tables: list[tuple[Any, Any]] = []  # each dict or set, with its copy
        self._rows: list[tuple[Any, Any]] = []  # each list or array
        self._watched: list[tuple[Any, Any]] = []
        self._copy(vars(root).get("_children"), None)  # the marks of an Axes
        unseen: list[Any] = []
        self._copy(vars(root), unseen)
        self._copy(tuple(unseen), None)  # last, as something in sight may hold them too

    def _copy(self, value: Any, unseen: list[Any] | None) -> None:
        """Copy and watch a value, but leave what is not to be watched in `unseen`, if given."""
        if type(value) in _PLAIN or id(value) in self.known:
            return
        self.known[id(value)] = value
        if isinstance(value, dict | set | list | np.ndarray):
            pair = (value, value.copy())
            if isinstance(value, dict | set):
                self._tables.append(pair)
            elif isinstance(value, list) or (value.ndim and value.flags.writeable):
                self._rows.append(pair)
            if unseen is not None:
                self._watched.append(pair)
        if isinstance(value, dict):
            for name, item in value.items():
                if name == "_parents":  # who to tell when a transform changes: a kept legend, too
                    continue
                if unseen is not None and name in _UNSEEN:
                    unseen.append(item)
                else:
                    self._copy(item, unseen)
        elif isinstance(value, list | tuple):
            for item in value:
                self._copy(item, unseen)
        elif _is_open(type(value)):  # type: ignore[arg-type]
            # These follow from the limits and the panels' places, which the sheet reads itself.
            follows = isinstance(value, TransformNode) and not isinstance(value, Affine2D)
            if unseen is not None and follows:
                unseen.append(vars(value))
            else:
                self._copy(vars(value), unseen)

    def restore(self) -> None:
        for table, copy in self._tables:
            if table or copy:
                table.clear()
                table.update(copy)
        for row, copy in self._rows:
            row[:] = copy

    def changes(self) -> Hashable:
        """What differs from the snapshot. Equal changes leave equal objects."""
        found, met = [], {}  # type: ignore[var-annotated]
        for place, (now, then) in enumerate(self._watched):
            try:
                if now.tobytes() == then.tobytes() if type(now) is np.ndarray else now == then:
                    continue
            except ValueError:  # an array in it has been replaced
                pass
            if isinstance(now, dict):
                altered = {k: v for k, v in now.items() if v is not then.get(k, _ABSENT)}
                if altered.keys() <= _UNSEEN and then.keys() <= now.keys():
                    continue
                now = (altered, then.keys() - now.keys())
            found.append((place, self._unfold(now, met)))
        return tuple(found)

    def describe(self, value: Any, met: dict[int, Any]) -> Hashable:
        """A key that only an equal value has. `met` collects the objects passed on the way."""
        if type(value) in _PLAIN:
            return value
        if id(value) in self.known:
            return ("known", id(value))
        if id(value) in met:
            return ("met", met[id(value)][0])
        if not isinstance(value, tuple):
            met[id(value)] = (len(met), value)
        return self._unfold(value, met)

    def _each(self, items: Any, met: dict[int, Any]) -> list[Hashable]:
        return [item if type(item) in _PLAIN else self.describe(item, met) for item in items]

    def _unfold(self, value: Any, met: dict[int, Any]) -> Hashable:
        kind: Any = type(value)
        if isinstance(value, dict):
            seen = {name: item for name, item in value.items() if name not in _UNSEEN}
            return (*seen, *self._each(seen.values(), met))
        if isinstance(value, _COLLECTIONS):
            return (kind, *self._each(value, met))
        if kind is np.ndarray and not value.dtype.hasobject:
            return (value.dtype, value.shape, value.tobytes())
        if isinstance(value, str | int | float | range | np.generic):
            return value
        if kind is partial:
            return self._unfold((value.func, value.args, value.keywords), met)
        if kind is MethodType:
            return self._unfold((value.__func__, value.__self__), met)
        if kind is FunctionType and value.__module__.startswith("matplotlib."):
            cells = [cell.cell_contents for cell in value.__closure__ or ()]
            return (value.__code__, self._unfold(cells, met))
        if _is_open(kind):
            return (kind, self._unfold(vars(value), met))
        raise UnknownError(kind)
