"""Remember all that some matplotlib objects hold, to see what has changed and to put it back.

No setting is named here. Whatever a call alters, it alters in a dict, list, set or array that can
be reached from the objects, and every one of those is copied.
"""

from collections.abc import Hashable, Iterable
from functools import cache, partial
from types import FunctionType, MethodType
from typing import Any

import numpy as np
from matplotlib.transforms import Affine2D, TransformNode

# Put back like the rest, but no part of how axes, titles and legends look: the view's marks, what
# is worked out from them, and bookkeeping. A name that is missing here costs time and no more.
_UNWATCHED = frozenset({
    "containers", "legend_", "legends", "_current_image", "_mouseover_set",
    "_get_lines", "_get_patches_for_fill", "ignore_existing_data_limits", "_stale_viewlims",
    "_label", "_stale", "_remove_method", "_callbacks", "_parents", "_invalid",
})  # fmt: skip
_PLAIN = frozenset({str, int, float, bool, bytes, type(None), np.float64, np.int64, np.bool_})
_COLLECTIONS = (list, tuple, set)
_ABSENT = object()
_Visited = dict[int, tuple[int, object]]  # by id: its place in the walk, and the object, kept alive


class UndescribableError(Exception):
    """A value, such as a user's function, may act differently though it looks the same."""


@cache
def _is_inspectable(kind: type) -> bool:
    """Whether the attributes of such an object tell all about it."""
    package = kind.__module__.partition(".")[0]
    return package in ("matplotlib", "weakref", "_weakrefset") and kind.__dictoffset__ != 0


class Snapshot:
    """The state of `root`, and of all that it holds but the objects whose ids are in `known`."""

    def __init__(self, root: object, known: dict[int, object]) -> None:
        self.known = known | {id(root): root}
        # Each container is listed with its copy.
        self._dicts_and_sets: list[tuple[Any, Any]] = []
        self._lists_and_arrays: list[tuple[Any, Any]] = []
        self._watched: list[tuple[Any, Any]] = []
        self._copy(vars(root).get("_children"), None)  # the marks of an Axes
        unwatched: list[object] = []
        self._copy(vars(root), unwatched)
        self._copy(tuple(unwatched), None)  # last, as something that is watched may hold them too

    def _copy(self, value: object, unwatched: list[object] | None) -> None:
        """Copy and watch a value, but leave what is not to be watched in `unwatched`, if given."""
        if type(value) in _PLAIN or id(value) in self.known:
            return
        self.known[id(value)] = value
        if isinstance(value, dict | set | list | np.ndarray):
            pair = (value, value.copy())
            if isinstance(value, dict | set):
                self._dicts_and_sets.append(pair)
            elif isinstance(value, list) or (value.ndim and value.flags.writeable):
                self._lists_and_arrays.append(pair)
            if unwatched is not None:
                self._watched.append(pair)
        if isinstance(value, dict):
            for name, item in value.items():
                if name == "_parents":  # who to tell when a transform changes: a kept legend, too
                    continue
                if unwatched is not None and name in _UNWATCHED:
                    unwatched.append(item)
                else:
                    self._copy(item, unwatched)
        elif isinstance(value, list | tuple):
            for item in value:
                self._copy(item, unwatched)
        elif _is_inspectable(type(value)):  # type: ignore[arg-type]
            # These follow from the limits and the panels' places, which are in the keys already.
            follows = isinstance(value, TransformNode) and not isinstance(value, Affine2D)
            if unwatched is not None and follows:
                unwatched.append(vars(value))
            else:
                self._copy(vars(value), unwatched)

    def restore(self) -> None:
        for container, copy in self._dicts_and_sets:
            if container or copy:
                container.clear()
                container.update(copy)
        for container, copy in self._lists_and_arrays:
            container[:] = copy

    def changes(self) -> Hashable:
        """What differs from the snapshot. Equal changes leave equal objects."""
        found = []
        visited: _Visited = {}
        for place, (now, then) in enumerate(self._watched):
            try:
                same = now.tobytes() == then.tobytes() if type(now) is np.ndarray else now == then
                if same:
                    continue
            except ValueError:  # an array in it has been replaced
                pass
            if isinstance(now, dict):
                altered = {k: v for k, v in now.items() if v is not then.get(k, _ABSENT)}
                if altered.keys() <= _UNWATCHED and then.keys() <= now.keys():
                    continue
                now = (altered, then.keys() - now.keys())
            found.append((place, self._describe_contents(now, visited)))
        return tuple(found)

    def describe(self, value: object, visited: _Visited) -> Hashable:
        """A key that only an equal value has. `visited` collects the objects passed on the way."""
        if type(value) in _PLAIN:
            return value
        if id(value) in self.known:
            return ("known", id(value))
        if id(value) in visited:
            return ("visited", visited[id(value)][0])
        if not isinstance(value, tuple):
            visited[id(value)] = (len(visited), value)
        return self._describe_contents(value, visited)

    def _describe_each(self, items: Iterable[object], visited: _Visited) -> list[Hashable]:
        return [item if type(item) in _PLAIN else self.describe(item, visited) for item in items]

    def _describe_contents(self, value: Any, visited: _Visited) -> Hashable:
        kind: Any = type(value)
        if isinstance(value, dict):
            watched = {name: item for name, item in value.items() if name not in _UNWATCHED}
            return (*watched, *self._describe_each(watched.values(), visited))
        if isinstance(value, _COLLECTIONS):
            return (kind, *self._describe_each(value, visited))
        if kind is np.ndarray and not value.dtype.hasobject:
            return (value.dtype, value.shape, value.tobytes())
        if isinstance(value, str | int | float | range | np.generic):
            return value
        if kind is partial:
            return self._describe_contents((value.func, value.args, value.keywords), visited)
        if kind is MethodType:
            return self._describe_contents((value.__func__, value.__self__), visited)
        if kind is FunctionType and value.__module__.startswith("matplotlib."):
            cells = [cell.cell_contents for cell in value.__closure__ or ()]
            return (value.__code__, self._describe_contents(cells, visited))
        if _is_inspectable(kind):
            return (kind, self._describe_contents(vars(value), visited))
        raise UndescribableError(kind)
