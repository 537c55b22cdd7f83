"""What the pandas indexes of points and labels say about which rows belong together."""

from typing import Any

import pandas as pd


def row_names(X: Any) -> pd.Index | None:
    """X's index, unless that only counts the rows from 0."""
    named = isinstance(X, pd.DataFrame | pd.Series) and not X.index.equals(pd.RangeIndex(len(X)))
    return X.index.copy() if named else None


def check_order(X: Any, y: Any) -> None:
    """Refuse X and y whose indexes say that pairing them by position mixes up the rows."""
    tables = pd.DataFrame | pd.Series
    if not (isinstance(X, tables) and isinstance(y, tables)) or X.index.equals(y.index):
        return
    if X.index.to_flat_index().isin(y.index.to_flat_index()).all():
        cure = "To pair them by index, pass y.loc[X.index]."
        if not y.index.is_unique:
            cure = "Take both from one table, after you have sorted it."
        raise ValueError(
            "The indexes of X and y are in different orders, so the rows would get the wrong "
            f"labels. {cure} If the order is right as it is, pass y.to_numpy()."
        )
    # A table made from an array counts from 0, which says nothing of where its rows came from.
    if row_names(X) is not None and row_names(y) is not None:
        raise ValueError(
            "The indexes of X and y name different rows, so these may be the labels of other "
            "points. Take X and y from the same rows. If they do belong together, in this order, "
            "pass y.to_numpy()."
        )
