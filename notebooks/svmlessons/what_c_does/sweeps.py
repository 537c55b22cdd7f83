"""The lesson's data sets, and their fits over a range of C."""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np
import pandas as pd

from svmlessons.kit import Data, errors
from svmviz import Solution, datasets, soft_margin

Penguins = tuple[pd.DataFrame, pd.Series]  # their bills and their species


def _six(third: tuple[float, float]) -> Data:
    X = np.array([(-1, 0), (0, 1), third, (0, -1), (3, 0), (2, -1)], dtype=float)
    return X, np.repeat([-1, 1], 3)


def _few(n: int, gap: float, seed: int) -> Data:
    X, y = datasets.blobs(n, gap=gap, seed=seed)
    return X.round(1), y


def _unbalanced() -> Data:
    X, y = datasets.blobs(32, gap=4.0, seed=1)
    return X[:20], y[:20]


def _penguins(other: str, units: str = "mm") -> Penguins:
    X, y = datasets.penguins(classes=("Adelie", other))
    names = [f"bill length ({units})", f"bill depth ({units})"]
    return pd.DataFrame((X.to_numpy() / {"mm": 1, "cm": 10}[units]).round(2), columns=names), y


SETS: dict[str, Callable[[], Data | Penguins]] = {
    "Two clouds": lambda: datasets.blobs(40, gap=2.5),
    "Penguins: Adelie, Chinstrap": lambda: _penguins("Chinstrap"),
    "Penguins: Adelie, Gentoo": lambda: _penguins("Gentoo"),
    "Six points": lambda: _six((1, 0)),
    "Overlap": lambda: _six((2, -0.5)),
    "Intruder": lambda: datasets.toy("intruder"),
    "Twelve points": lambda: _few(12, 2.0, 397),
    "Ten points": lambda: _few(10, 2.5, 379),
    "Few against many": _unbalanced,
    "Pair": lambda: datasets.toy("pair"),
    "XOR": lambda: datasets.toy("xor"),
}


@cache
def data_set(name: str) -> tuple[np.ndarray | pd.DataFrame, np.ndarray | pd.Series]:
    return SETS[name]()


def stops(decades: int = 2, per_decade: int = 10) -> np.ndarray:
    """C from 10^-decades to 10^decades. The default is the slider's own stops."""
    Cs = np.logspace(-decades, decades, 2 * decades * per_decade + 1)
    # To a slider's 13 digits, so that a fit made for a chart also serves when the slider is there.
    return np.array([float(f"{C:.13g}") for C in Cs])


@lru_cache(maxsize=1024)
def fit_at(name: str, C: float) -> Solution:
    return soft_margin(*data_set(name), C)


@cache
def split(units: str) -> tuple[Penguins, Penguins]:
    """Adelie and Chinstrap penguins: 60 to train on, and the rest to validate on."""
    X, y = _penguins("Chinstrap", units)
    train, valid = np.split(np.random.RandomState(31).permutation(len(y)), [60])
    return (X.iloc[train], y.iloc[train]), (X.iloc[valid], y.iloc[valid])


@lru_cache(maxsize=256)
def split_fit(units: str, C: float) -> tuple[Solution, int, int]:
    """The fit to the training penguins, its training errors, and its validation errors."""
    train, valid = split(units)
    fit = soft_margin(*train, C)
    return fit, errors(fit, *train), errors(fit, *valid)


@cache
def split_errors(units: str) -> np.ndarray:
    """The counts of training errors and of validation errors, each at every one of stops(3)."""
    return np.array([split_fit(units, C)[1:] for C in stops(3)]).T
