"""The values in a lab's state: checked, compared, and copied so that no cell can reach them."""

import copy
from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd


def check_names(names: Collection[str], known: Collection[str]) -> None:
    if unknown := [name for name in names if name not in known]:
        raise ValueError(f"This lab has no {unknown[0]!r}. Its keywords are: {', '.join(known)}.")


def as_points(name: str, value: object) -> np.ndarray | pd.DataFrame:
    try:
        numbers = np.asarray(value, dtype=float)
    except (TypeError, ValueError):
        numbers = np.empty(0)
    if numbers.ndim not in (1, 2) or not numbers.size or not np.isfinite(numbers).all():
        raise ValueError(f"{name} must be one point, or rows of points, in finite numbers.")
    return value if isinstance(value, pd.DataFrame) else numbers


def as_labels(name: str, value: Any) -> np.ndarray | pd.Series:
    shape = np.shape(value)
    if not shape or shape[1:] not in ((), (1,)):
        raise ValueError(f"{name} must have one label for each row, and this has shape {shape}.")
    if isinstance(value, pd.DataFrame):
        return value.iloc[:, 0]
    if isinstance(value, pd.Series | pd.Categorical):
        return pd.Series(value)
    return np.asarray(value).ravel()


def private_copy(value: Any) -> Any:
    """A copy of data. Other objects, such as functions and models, are shared."""
    if type(value) is dict:
        return {key: private_copy(item) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(map(private_copy, value))
    if isinstance(value, np.ndarray):
        value = value.copy()
        value.flags.writeable = False
    return copy.deepcopy(value) if isinstance(value, pd.DataFrame | pd.Series | set) else value


def same(a: Any, b: Any) -> bool:
    if a is b:
        return True
    if isinstance(a, pd.DataFrame | pd.Series):
        return a.equals(b)
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(same(a[key], b[key]) for key in a)
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        return len(a) == len(b) and all(map(same, a, b))
    try:
        a, b = np.asarray(a), np.asarray(b)
        return bool(np.array_equal(a, b, equal_nan=a.dtype.kind == b.dtype.kind == "f"))
    except (TypeError, ValueError):
        return False
