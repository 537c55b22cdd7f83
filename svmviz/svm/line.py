"""A boundary w·x + b = 0, which can be measured against any data."""

import math
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmviz.notation import number, symbols
from svmviz.svm import limits
from svmviz.svm.exact import precise
from svmviz.svm.tolerance import MARGIN, snap
from svmviz_tables import inputs, matching
from svmviz_tables.indexes import check_order, row_names


class Line:
    """The boundary f(x) = w·x + b = 0: a line for two features, a hyperplane in general.

    Each method takes X with one row per point; a single point gives a single result. A fit's
    line reads X by the fit's column names and y by its classes. For a line made by hand, y is
    ±1, or any two labels, of which `positive` or else the later in sorted order is +1.
    """

    w: np.ndarray
    b: float
    classes: tuple[Any, Any] | None = None
    features: tuple[str, ...] | None = None
    _w: np.ndarray
    _b: Decimal
    _y: np.ndarray | None = None

    def __init__(self, w: ArrayLike, b: ArrayLike) -> None:
        try:
            weights, offset = np.atleast_1d(np.asarray(w, float)), np.asarray(b, float).item()
        except (TypeError, ValueError):
            weights, offset = np.empty(0), np.nan
        if weights.ndim > 1 or not weights.size or not np.isfinite([*weights, offset]).all():
            raise ValueError(
                f"w={w!r}, b={b!r} is not a line. Give one finite number per feature for w, and "
                "one for b, as in Line((1, 2), -3)."
            )
        self.__setstate__({"_w": precise.decimals(weights), "_b": Decimal(repr(offset))})

    @classmethod
    def fitted(cls, w: np.ndarray, b: Decimal, data: inputs.Dataset) -> "Line":
        """Keep the solver's digits: across a narrow gap, rounding w would move f visibly."""
        line = cls.__new__(cls)
        names = {"classes": data.classes, "features": data.features, "_y": data.y}
        line.__setstate__({"_w": w, "_b": b, **names})
        return line

    def __setstate__(self, state: dict[str, Any]) -> None:
        w = inputs.frozen(state["_w"].astype(float) + 0.0)
        b = float(state["_b"]) + 0.0
        vars(self).update(state, w=w, b=b)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A Line cannot be changed. Make a new one: Line(w, b).")

    def __delattr__(self, name: str) -> None:
        self.__setattr__(name, None)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Line) and (*self.w, self.b) == (*other.w, other.b)

    def __hash__(self) -> int:
        return hash((*self.w, self.b))

    def __repr__(self) -> str:
        return symbols(f"Line(w={number(self.w)}, b={number(self.b)})")

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """The score f(x) = w·x + b."""
        return snap(self._scores(self._points(X)))[()]

    def predict(self, X: ArrayLike) -> np.ndarray:
        """+1 where f(x) ≥ 0, and −1 elsewhere."""
        return np.where(self.decision_function(X) >= 0, 1, -1)[()]

    def distance(self, X: ArrayLike) -> np.ndarray:
        """The signed distance f(x)/‖w‖, positive on the side that w points to."""
        points = self._points(X)
        scores = self._scores(points)
        # Unlike a score, a distance must not vanish just because w and b are scaled down.
        size = np.minimum(1, abs(points) @ abs(self.w) + abs(self.b))
        return np.where(abs(scores) <= MARGIN * size, 0.0, scores) / self._norm()

    def project(self, X: ArrayLike) -> np.ndarray:
        """The nearest point of the line."""
        points = self._points(X)
        step = np.multiply.outer(self.distance(points), self.w / self._norm())
        feet = points - step
        return np.where(abs(feet) <= 1e-14 * abs(step), 0.0, feet)

    def functional_margins(
        self, X: ArrayLike, y: ArrayLike, *, positive: object = None
    ) -> np.ndarray:
        """y·f(x): positive on the correct side, and at least 1 outside the margin."""
        points, signs, _ = self._labelled(X, y, positive)
        return signs * self.decision_function(points) + 0.0

    def slack(self, X: ArrayLike, y: ArrayLike, *, positive: object = None) -> np.ndarray:
        """The least ξ ≥ 0 with y·f(x) ≥ 1 − ξ."""
        return np.maximum(0.0, 1 - self.functional_margins(X, y, positive=positive))

    def margin(self, X: ArrayLike, y: ArrayLike, *, positive: object = None) -> float:
        """The least y·f(x)/‖w‖, which is negative if a point is on the wrong side."""
        points, signs, _ = self._labelled(X, y, positive)
        return float(np.min(signs * self.distance(points), initial=np.inf)) + 0.0

    def objective(self, X: ArrayLike, y: ArrayLike, C: float, *, positive: object = None) -> float:
        """½‖w‖² + C Σξ. With C = inf, any slack at all makes it infinite."""
        C = limits.read_C(C, hard=True)
        total = float(self.slack(X, y, positive=positive).sum())
        return float(self.w @ self.w) / 2 + (C * total if total else 0.0)

    def read(self, X: ArrayLike, y: ArrayLike) -> inputs.Dataset:
        """Rows as this line reads them: an n-by-d array in the order of w, and y as ±1."""
        points, signs, classes = self._labelled(X, y, None)
        if not points.size:
            raise ValueError("X is empty. Give at least one point.")
        is_table = points.ndim == 2
        features = self.features or (inputs.column_names(X) if is_table else None)
        index = row_names(X) if is_table else None
        X, y = np.array(points, ndmin=2), np.array(signs, ndmin=1)
        return inputs.Dataset(X, y, classes, features, index)

    def _norm(self) -> float:
        if not self.w.any():
            raise ValueError(symbols("With w = 0 there is no line to measure from. Choose w ≠ 0."))
        return math.hypot(*self.w)

    def _points(self, X: ArrayLike) -> np.ndarray:
        return matching.points(X, self.features, len(self.w))

    def _labelled(
        self, X: ArrayLike, y: ArrayLike, positive: object
    ) -> tuple[np.ndarray, np.ndarray, tuple]:
        """The points, their labels as ±1, and the classes for (−1, +1)."""
        points = self._points(X)
        if points.ndim == 1:
            signs, classes = matching.signs(y if np.ndim(y) else [y], 1, self.classes, positive)
            return points, signs[0], classes
        # A fit's own y is ±1 already, even where positive=-1 has swapped those two labels.
        own = y is self._y and positive is None
        signs, classes = matching.signs(y, len(points), None if own else self.classes, positive)
        check_order(X, y)
        return points, signs, self.classes if own and self.classes else classes

    def _scores(self, points: np.ndarray) -> np.ndarray:
        rows = np.atleast_2d(points)
        with precise.arithmetic():
            scores = precise.evaluate(rows, self._w, (self._b, self._b), np.ones(len(rows), bool))
        return scores.reshape(points.shape[:-1])
