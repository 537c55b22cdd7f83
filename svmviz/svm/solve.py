"""From data to a Solution: write the program, let cvxpy solve it, and polish the answer."""

from contextlib import suppress
from typing import Any

import cvxpy as cp
import numpy as np
from numpy.typing import ArrayLike

from svmviz.svm import gram, limits
from svmviz.svm.errors import NotSeparableError, UncertifiedError
from svmviz.svm.exact import conditioning, interior, kernel_polish, path
from svmviz.svm.exact.polish import Optimum, Rough, check_cost, polish
from svmviz.svm.gram import Kernel
from svmviz.svm.kernel_solution import KernelSolution
from svmviz.svm.line import Line
from svmviz.svm.program import dual_program, hard_program, soft_program
from svmviz.svm.solution import Solution
from svmviz_tables import inputs
from svmviz_tables.inputs import Dataset


def hard_margin(
    X: ArrayLike, y: ArrayLike, *, positive: object = None, kernel: Kernel | None = None
) -> Solution:
    """The widest margin with no point inside it: minimise ½‖w‖² subject to y·f(x) ≥ 1.

    X has a row per point. y has two labels, of which `positive`, or else the later in sorted
    order, is +1. Raises NotSeparableError if no line separates the classes. A `kernel`, such as
    `svmviz.kernels.rbf(1)`, takes the place of the dot product.
    """
    return _fit(_read(X, y, positive, kernel), np.inf, kernel)


def soft_margin(
    X: ArrayLike, y: ArrayLike, C: float, *, positive: object = None, kernel: Kernel | None = None
) -> Solution:
    """Minimise ½‖w‖² + C Σξ subject to y·f(x) ≥ 1 − ξ and ξ ≥ 0, where C is the price of slack.

    X has a row per point. y has two labels, of which `positive`, or else the later in sorted
    order, is +1. A `kernel`, such as `svmviz.kernels.rbf(1)`, takes the place of the dot product.
    """
    return _fit(_read(X, y, positive, kernel), limits.read_C(C), kernel)


def _read(X: ArrayLike, y: ArrayLike, positive: object, kernel: Kernel | None) -> Dataset:
    check_size = limits.check_linear if kernel is None else limits.check_kernel
    return inputs.dataset(X, y, positive, check_size)


def _fit(data: Dataset, C: float, kernel: Kernel | None, last: Solution | None = None) -> Solution:
    limits.check_C(C)
    return linear_fit(data, C, last) if kernel is None else kernel_fit(data, C, kernel, last)


def solve_with_cvxpy(X: np.ndarray, y: np.ndarray, C: float | np.ndarray) -> conditioning.Answer:
    """w, b, α and the least cost, in floats. The hard margin is C = ∞."""
    if np.isinf(C).all():
        program = conditioning.cached_problem(hard_program, X, y)
    else:
        program = conditioning.cached_problem(soft_program, X, y, C)
    with program as problem:
        problem.solve(solver=cp.CLARABEL, **conditioning.OPTIONS)
        w, b = problem.var_dict["w"].value, problem.var_dict["b"].value
        alpha = problem.constraints[0].dual_value  # the multipliers of the margin constraints
        cost = np.nan if problem.status in cp.settings.INACCURATE else problem.value
        return conditioning.Answer(w, b, alpha, cost)


def linear_fit(data: Dataset, C: float, last: Solution | None = None) -> Solution:
    """Floats cannot tell a small α from 0, or near the margin from on it. The polish can."""
    limits.check_scale(data.X)
    if limits.is_wide(data.X):
        optimum = _wide_optimum(data, C)
    elif last is None:
        optimum = polish(data, C, conditioning.in_good_units(solve_with_cvxpy, data.X, data.y, C))
    else:
        share = last.alpha if np.isinf(C) else last.alpha / C
        optimum = polish(data, C, Rough(share, abs(last.functional_margins - 1)))
    w, b, b_interval, alpha, ties = optimum
    line = Line.fitted(w, b, data)
    return Solution(**vars(data), C=C, line=line, b_interval=b_interval, alpha=alpha, ties=ties)


def _wide_optimum(data: Dataset, C: float) -> Optimum:
    """With many features the dual is the smaller problem, as it needs only the dot products."""
    rough = interior.rough_line(data.X, data.y, C)
    with suppress(UncertifiedError):
        return polish(data, C, rough, quick=True)
    limits.check_long_decimals(data.X, C, rough.share)
    rough = conditioning.in_good_units(solve_with_cvxpy, data.X, data.y, C)
    limits.check_long_decimals(data.X, C, rough.share)
    return polish(data, C, rough)


def solve_dual_with_cvxpy(K: np.ndarray, y: np.ndarray, C: float) -> tuple[Any, Any]:
    """α and the dual's largest value, in floats."""
    problem = dual_program(K, y, C)
    problem.solve(solver=cp.CLARABEL, **conditioning.OPTIONS)
    value = problem.value if problem.status == cp.OPTIMAL else np.nan
    return problem.var_dict["alpha"].value, value


def kernel_fit(data: Dataset, C: float, kernel: Kernel, last: Solution | None = None) -> Solution:
    """The same steps on the dual, which needs only K."""
    K, features = gram.matrix(kernel, data.X)
    if np.isinf(C):
        _refuse_opposite_twins(data)
    value = None
    if last is not None:
        alpha = last.alpha
    elif len(K) <= limits.CVXPY_KERNEL_POINTS:
        alpha, value = conditioning.dual_in_good_units(solve_dual_with_cvxpy, K, data.y, C)
    else:
        alpha = interior.rough_alpha(K, features, data.y, C)
    try:
        optimum = kernel_polish.polish(K, data.y, C, alpha)
    except UncertifiedError:
        if np.isinf(C):
            _refuse_overlap(data, K)
        raise
    solution = KernelSolution(**vars(data), C=C, kernel=kernel, **optimum._asdict())
    check_cost(value, solution.dual_objective)
    return solution


def _refuse_opposite_twins(data: Dataset) -> None:
    """No kernel separates two labels in one place."""
    place = np.unique(data.X, axis=0, return_inverse=True)[1].ravel()
    shared = (data.y > 0) & np.isin(place, place[data.y < 0])
    if shared.any():
        row = shared.argmax()
        twin = ((place == place[row]) & (data.y < 0)).argmax()
        weights = np.zeros(len(place))
        weights[[row, twin]] = 1
        raise NotSeparableError(data, None, weights)


def _refuse_overlap(data: Dataset, K: np.ndarray) -> None:
    """Raise NotSeparableError if the classes surely overlap in the feature space."""
    features = gram.few_features(K)
    if features is not None:
        try:
            linear_fit(inputs.dataset(features, data.y), np.inf)
        except NotSeparableError as error:
            raise NotSeparableError(data, None, error.weights) from None


def refit(
    last: Solution | None,
    X: ArrayLike,
    y: ArrayLike,
    C: float,
    *,
    positive: object = None,
    kernel: Kernel | None = None,
) -> Solution:
    """A fit for a drag: if one point at most has moved since `last`, polish that, without cvxpy."""
    data = _read(X, y, positive, kernel)
    C = limits.read_C(C, hard=True)
    if last is not None and _one_move_apart(last, data, C, kernel):
        # Of the many witnesses that classes overlap, only a fresh solve always gives the same one.
        with suppress(UncertifiedError, NotSeparableError):
            return _fit(data, C, kernel, last)
    return _fit(data, C, kernel)


def _one_move_apart(last: Solution, data: Dataset, C: float, kernel: Kernel | None) -> bool:
    if (last.C, getattr(last, "kernel", None), last.X.shape) != (C, kernel, data.X.shape):
        return False
    moved = (last.X != data.X).any(axis=1)
    return np.array_equal(last.y, data.y) and moved.sum() <= 1


def breakpoints(X: ArrayLike, y: ArrayLike) -> np.ndarray:
    """Every C at which w(C) has a kink, in ascending order.

    Between two of them w is affine in C. Before the first it is proportional to C, and after
    the last it is constant: for separable classes, the hard margin's w. α and b can have kinks
    of their own, so solve for them and do not interpolate.
    """
    data = inputs.dataset(X, y, check_size=limits.check_path)
    limits.check_scale(data.X)
    return path.kinks(solve_with_cvxpy, data.X, data.y)
