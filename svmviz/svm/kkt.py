"""The KKT conditions, which hold at an optimum and nowhere else."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from svmviz.notation import symbols
from svmviz.svm import limits
from svmviz.svm.line import Line
from svmviz.svm.tolerance import ALPHA, DUST, EPSILON, MARGIN, dust, spread
from svmviz_tables import inputs


def conditions(
    X: ArrayLike,
    y: ArrayLike,
    C: float,
    w: ArrayLike,
    b: float,
    slack: ArrayLike,
    alpha: ArrayLike,
    mu: ArrayLike | None = None,
) -> pd.DataFrame:
    """The six conditions and the three results of stationarity, for any candidate values.

    A residual is the largest violation over the points (or features). A violation within the
    solver's tolerances counts as 0, and a condition holds if its residual is 0. μ is C − α unless
    given. For the hard margin, pass C = inf: μ is then infinite, which forces ξ = 0.
    """
    data = inputs.dataset(X, y)
    C = limits.read_C(C, hard=True)
    line = Line(w, b)
    X, y, w = data.X, data.y, line.w
    slack, alpha = np.full(len(y), slack, float), np.full(len(y), alpha, float)
    mu = C - alpha if mu is None else np.full(len(y), mu, float)

    # Rounding w and b to floats moves a score in proportion to its terms, not to their sum.
    score_error = 2 * MARGIN + 4 * EPSILON * (abs(X) @ abs(w) + abs(line.b))
    w_error = abs(alpha).sum() * (4 * ALPHA * spread(X) + dust(X) + DUST * abs(X).max(axis=0))
    w_residual = _beyond(abs(w - (alpha * y) @ X), w_error)
    return table(y, C, line.functional_margins(X, y), score_error, slack, alpha, mu, w_residual)


def table(
    y: np.ndarray,
    C: float,
    margins: np.ndarray,
    score_error: np.ndarray | float,
    slack: np.ndarray,
    alpha: np.ndarray,
    mu: np.ndarray,
    w_residual: float | None = None,
) -> pd.DataFrame:
    """The conditions, given y·f. `w_residual` is the residual of w = Σ α y x, if there is a w."""
    surplus = margins - 1 + slack
    surplus[abs(surplus) <= score_error + MARGIN * abs(slack)] = 0
    alpha_error = ALPHA * abs(alpha).max()
    total_error = 4 * ALPHA * abs(alpha).sum()
    has_alpha = abs(alpha) > alpha_error
    has_both = (abs(mu) > alpha_error) & (abs(slack) > MARGIN)
    total = np.where(np.isinf(mu), 0, np.inf) if np.isinf(C) else abs(alpha + mu - C)

    violations = {
        "α ≥ 0": _beyond(-alpha, alpha_error),
        "μ ≥ 0": _beyond(-mu, alpha_error),
        "y·f − 1 + ξ ≥ 0": _beyond(-surplus, 0),
        "ξ ≥ 0": _beyond(-slack, MARGIN),
        "α (y·f − 1 + ξ) = 0": _beyond(abs(alpha * surplus)[has_alpha], 0),
        "μ ξ = 0": _beyond(abs(mu[has_both] * slack[has_both]), 0),
    }
    if w_residual is not None:
        violations["w = Σ α y x"] = w_residual
    violations["Σ α y = 0"] = _beyond(abs(alpha @ y), total_error)
    violations["α + μ = C"] = _beyond(total, 0 if np.isinf(C) else ALPHA * C)
    residual = np.array(list(violations.values()))
    index = pd.Index([symbols(name) for name in violations], name="condition")
    return pd.DataFrame({"residual": residual, "holds": residual == 0}, index=index)


def _beyond(violation: np.ndarray | float, allowed: np.ndarray | float) -> float:
    return float(np.where(violation > allowed, violation, 0.0).max(initial=0.0))
