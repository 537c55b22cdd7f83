"""A short digest of data and settings, to tell whether saved work was done on these very ones.

It is stored in notebooks, so the same values must give the same digest in every release.
"""

import dataclasses
import datetime
import hashlib
import json
import os
from collections.abc import Mapping
from enum import Enum
from functools import partial
from numbers import Number
from typing import Any

import numpy as np
import pandas as pd

_DIGITS = 10  # another computer may calculate the same data with other last digits
_DEPTH = 8  # settings are shallow, and an object may hold itself


def fingerprint(value: object) -> str:
    return _digest(json.dumps(_described(value, _DEPTH), sort_keys=True).encode())


def _described(value: Any, depth: int) -> object:
    """Plain data that stands for the value. Of an object that is no data, it says nothing."""
    if value is None:
        return None
    if isinstance(value, str):
        return [str(value)]  # unlike a number
    if isinstance(value, float | np.floating):
        return f"{value + 0.0:.{_DIGITS}g}"  # 1.0 as 1, and -0.0 as 0
    if isinstance(value, Number | np.bool_ | Enum | bytes | range | os.PathLike | datetime.date):
        return str(value)
    if isinstance(value, pd.DataFrame):
        return [[str(name), _of_array(column.to_numpy())] for name, column in value.items()]
    if callable(value) and hasattr(value, "__name__"):
        return value.__name__
    if hasattr(value, "__array__"):
        return _of_array(np.asarray(value))
    if depth == 0:
        return None
    parts = {name: _described(part, depth - 1) for name, part in _parts(value).items()}
    return sorted(map(json.dumps, parts.values())) if isinstance(value, set | frozenset) else parts


def _parts(value: Any) -> dict[str, object]:
    if isinstance(value, Mapping):
        return {str(name): part for name, part in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return {str(number): part for number, part in enumerate(value)}
    if isinstance(value, partial):
        return {**_parts(value.args), **value.keywords}
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name, None) for field in dataclasses.fields(value)}
    return {}


def _of_array(array: np.ndarray) -> str:
    if array.dtype.kind in "biuf":
        mantissas, exponents = np.frexp(array.astype(float))
        rounded = np.ldexp(np.round(mantissas, _DIGITS), exponents) + 0.0  # without -0.0
        content = rounded.astype("<f8").tobytes()
    else:
        content = json.dumps(list(map(str, array.ravel()))).encode()
    return _digest(f"{array.shape}".encode() + content)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
