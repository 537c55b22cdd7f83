"""Values as what JSON can hold, and back. A dict in the result always has one of our tags.

A value of another kind is left as it is: the kernel can keep it, though the notebook cannot.
"""

from typing import Any

import numpy as np
import pandas as pd

from svmviz_labs.points import coordinates, moved

_ELEMENTS = {"b": bool, "i": int, "u": int, "f": float, "U": str, "O": object}


def encode(value: Any) -> Any:
    if isinstance(value, np.generic) and value.dtype.kind in _ELEMENTS:
        return value.item()
    if type(value) is list:
        return list(map(encode, value))
    if isinstance(value, tuple):
        return {"tuple": encode(list(value))}
    if isinstance(value, set | frozenset):
        return {"set": encode(list(value))}
    if isinstance(value, dict):
        return {"dict": [[encode(name), encode(part)] for name, part in value.items()]}
    if isinstance(value, np.ndarray) and value.dtype.kind in _ELEMENTS:
        kind, items = value.dtype.kind, value.ravel().tolist()
        items = encode(items) if kind == "O" else items
        return {"array": items, "shape": list(value.shape), "kind": kind}
    if isinstance(value, pd.Series) and not isinstance(value.dtype, pd.CategoricalDtype):
        return {"series": encode(value.tolist()), "name": encode(value.name), **_index(value)}
    if isinstance(value, pd.DataFrame):
        columns = [column.reset_index(drop=True) for _, column in value.items()]
        return {"table": encode(columns), **_index(value)}
    return value


def _index(value: pd.Series | pd.DataFrame) -> dict[str, object]:
    counts_rows = value.index.equals(pd.RangeIndex(len(value)))
    return {"index": None if counts_rows else encode(value.index.tolist())}


def decode(data: Any) -> Any:
    match data:
        case list():
            return list(map(decode, data))
        case {"tuple": items}:
            return tuple(decode(items))
        case {"set": items}:
            return set(decode(items))
        case {"dict": pairs}:
            return dict(decode(pairs))
        case {"array": items, "shape": shape, "kind": kind}:
            return np.array(decode(items), dtype=_ELEMENTS[kind]).reshape(shape)
        case {"series": items, "name": name, "index": index}:
            return pd.Series(decode(items), index=decode(index), name=decode(name))
        case {"table": columns, "index": index}:
            table = pd.concat(decode(columns), axis=1)
            return table if index is None else table.set_axis(decode(index))
    return data


def encode_change(value: Any, before: Any) -> Any:
    """As `encode`, but shorter for labels of the same classes, and for a few moved points."""
    if _is_numbers_like(value, before):
        now, then = coordinates(value), coordinates(before)
        rows = np.flatnonzero((now != then).any(axis=1))
        return {"rows": rows.tolist(), "moved to": now[rows].tolist()}
    if _is_labels_like(value, before):
        classes = pd.Index(pd.unique(before)).get_indexer(value)
        if (classes >= 0).all():
            return {"classes": classes.tolist()}
    return encode(value)


def decode_change(data: Any, before: Any) -> Any:
    match data:
        case {"rows": rows, "moved to": places}:
            return moved(before, np.array(rows), places) if rows else before
        case {"classes": classes} if isinstance(before, pd.Series):
            return before.drop_duplicates().iloc[classes].reset_index(drop=True)
        case {"classes": classes}:
            return pd.unique(before)[classes]
    return decode(data)


def _is_numbers_like(value: Any, before: Any) -> bool:
    if type(value) is not type(before) or not isinstance(value, np.ndarray | pd.DataFrame):
        return False
    if isinstance(value, pd.DataFrame) and not all(map(pd.Index.equals, value.axes, before.axes)):
        return False
    now, then = np.asarray(value), np.asarray(before)
    are_numbers = now.dtype.kind == "f" and then.dtype.kind in "iuf"
    return are_numbers and now.shape == then.shape and now.ndim in (1, 2)


def _is_labels_like(value: Any, before: Any) -> bool:
    if type(value) is not type(before) or not isinstance(value, np.ndarray | pd.Series):
        return False
    if isinstance(value, pd.Series) and not value.index.equals(pd.RangeIndex(len(value))):
        return False
    return value.ndim == before.ndim == 1 and value.dtype.kind == before.dtype.kind
