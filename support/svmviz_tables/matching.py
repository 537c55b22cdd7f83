"""Read new rows as a fit read its own: columns by their names, and labels by its classes."""

import re
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd

from svmviz_tables import inputs
from svmviz_tables.indexes import row_names


def points(X: Any, features: tuple[str, ...] | None, d: int) -> np.ndarray:
    """An n-by-d array, or a flat one for a single point."""
    if isinstance(X, pd.Series) and (d > 1 or _is_row(X, features)):
        return points(X.to_frame().T, features, d)[0]
    if features and isinstance(X, dict | tuple) and _has_names(X, features):
        return points(pd.DataFrame([X]), features, d)[0]
    if features and isinstance(X, list | tuple) and X and _has_names(X[0], features):
        X = pd.DataFrame(list(X))
    if features and isinstance(X, pd.DataFrame):
        X = columns(X, features)
    elif features and isinstance(X, pd.Series) and inputs.column_names(X) not in (None, features):
        raise ValueError(
            f"X is the column {X.name!r}, but the fit used {features[0]!r}. "
            "Give that column, or a plain array."
        )
    single = np.isscalar(X)
    found = inputs.matrix([X] if single else X)
    if (single or d > 1) and found.shape == (d, 1) and np.ndim(X) < 2:
        return found[:, 0]
    if len(found) and found.shape[1] != d:
        raise ValueError(
            f"X has shape {np.shape(X)}, but this boundary has {d} feature(s). Give one row "
            f"of {d} per point."
        )
    return found.reshape(-1, d)


def _has_names(row: Any, features: tuple[str, ...]) -> bool:
    """Whether this is a dict, a Series or a row of `itertuples()` to be matched by name."""
    if isinstance(row, dict | pd.Series):
        return True
    # itertuples() writes _0, _1, ... for a name that is no identifier, which leaves only its place.
    return any(
        field != feature and not field.startswith("_")
        for field, feature in zip_longest(getattr(row, "_fields", ()), features, fillvalue="_")
    )


def _is_row(X: pd.Series, features: tuple[str, ...] | None) -> bool:
    """For a fit of one feature, a Series may be that column or one row of a table."""
    is_column = inputs.column_names(X) == features or row_names(X) is None
    return features is not None and not is_column and features[0] in map(str, X.index)


def columns(X: pd.DataFrame, features: tuple[str, ...]) -> pd.DataFrame:
    names = [str(name) for name in X.columns]
    if tuple(names) == features:
        return X
    if "libsvm_indices" in X.attrs:
        # A LIBSVM file leaves out zeros, so a feature that it never reaches is 0 in every row.
        first, last = X.attrs["libsvm_indices"]
        absent = (re.fullmatch(r"feature (\d+)", name) for name in features if name not in names)
        zeros = [found[0] for found in absent if found and not first <= int(found[1]) <= last]
        X, names = X.reindex(columns=[*X.columns, *zeros], fill_value=0.0), names + zeros
    if all(names.count(name) == 1 for name in features) and len(set(features)) == len(features):
        return X.iloc[:, [names.index(name) for name in features]]
    if X.columns.equals(pd.RangeIndex(len(features))) and not set(names) & set(features):
        return X  # no names, like an array
    raise ValueError(
        f"X has the columns {names}, but the fit used {list(features)}. "
        "Give those columns, or a plain array in that order."
    )


def signs(
    y: Any, n: int, classes: tuple[Any, Any] | None, positive: Any = None
) -> tuple[np.ndarray, tuple[Any, Any]]:
    """n labels as ±1, and the classes for (−1, +1). Labels that are ±1 already are accepted."""
    found, codes = inputs.distinct_labels(y, n)
    if positive is not None:
        if not classes or np.ndim(positive) or positive not in classes:
            return inputs.labels(y, n, positive)
        classes = classes if positive == classes[1] else classes[::-1]
    for pair in (classes or (-1, 1), (-1, 1)):
        if all(label in pair for label in found):
            plus = np.array([label == pair[1] for label in found], bool)
            return np.where(plus[codes], 1, -1), classes or pair
    if not classes or (classes == (-1, 1) and positive is not None):
        return inputs.labels(y, n, positive)
    unknown = next(label for label in found if label not in classes)
    cure = "Use those labels, or leave out the rows of other classes."
    if classes == (-1, 1):
        cure = "Say which of your labels is +1: pass np.where(y == that_label, 1, -1)."
    raise ValueError(
        f"y has the label {unknown!r}, but the fit's classes are {classes[0]!r} and "
        f"{classes[1]!r}. {cure}"
    )
