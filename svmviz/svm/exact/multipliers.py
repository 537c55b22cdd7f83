"""All the dual optima: the one of least norm, and how far each α can vary.

Every optimum gives the same w and the same total α in each class. Only points on the margin
can differ, and only if they outnumber these equations: duplicates, three in a row, or w = 0.
"""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np
from scipy.optimize import linprog

from svmviz.svm.errors import UncertifiedError
from svmviz.svm.exact import precise
from svmviz.svm.tolerance import ALPHA, DUST, EPSILON, MARGIN, dust, spread

MAX_SEARCH = 25_000_000  # tied points × those whose range takes linear programs of its own


@dataclass(frozen=True, eq=False)
class Ties:
    """The points among which α can be traded, and orthonormal equations that a trade must keep.

    If the only trades are between copies of a point, `copies` numbers their groups instead.
    """

    rows: np.ndarray
    equations: np.ndarray
    copies: np.ndarray | None = None

    @classmethod
    def among_copies(cls, rows: np.ndarray, group: np.ndarray) -> "Ties":
        return cls(rows, np.empty((0, len(rows))), group)


def _among_copies(group: np.ndarray, alpha: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each point, the number of its copies with itself, and their total α."""
    return np.bincount(group)[group], np.bincount(group, alpha)[group]


def find_ties(
    X: np.ndarray,
    y: np.ndarray,
    w: np.ndarray,
    on_margin: np.ndarray,
    alpha: np.ndarray,
    group: np.ndarray,
) -> Ties | None:
    """None if the equations alone fix α. Copies of a point have one number in `group`."""
    rows = np.flatnonzero(on_margin)
    classes = [members for members in (y[rows] < 0, y[rows] > 0) if members.any()]
    if len(rows) == len(classes):
        return None
    involved = X[on_margin | (alpha > 0)]
    # A difference that moves a score is never rounding, unless floats cannot resolve it.
    visible = np.maximum(MARGIN / np.maximum(abs(w), 1e-300), DUST * spread(involved))
    noise = np.minimum(dust(involved), visible)
    points = precise.from_first(X[rows])
    for members in classes:
        points[members] -= points[members].mean(axis=0)
    points *= y[rows, None] / np.where(noise > 0, noise, np.inf)
    directions, sizes, _ = np.linalg.svd(points, full_matrices=False)
    equations = np.column_stack([*classes, directions[:, sizes > np.sqrt(len(rows))]])
    if equations.shape[1] >= len(rows):
        return None
    if equations.shape[1] == len(np.unique(group[rows])):
        return Ties.among_copies(rows, group[rows])
    return Ties(rows, np.linalg.qr(equations)[0].T)


def least_norm(ties: Ties, alpha: np.ndarray, C: float) -> np.ndarray:
    """Minimise ‖α‖ over the tied points, given one optimum `alpha` for them.

    The minimiser is a combination of the equations' rows, clipped to [0, C]. Newton's method
    finds the combination that satisfies the equations.
    """
    if ties.copies is not None:
        count, total = _among_copies(ties.copies, alpha)
        return _tidy(total / count)
    A, unit = ties.equations, alpha.max()
    if not unit:
        return alpha
    cap, target = min(C / unit, len(alpha)), A @ (alpha / unit)
    accuracy = 200 * EPSILON * np.linalg.norm(alpha / unit)
    unclipped = target @ A
    for step in range(400):
        clipped = unclipped.clip(0, cap)
        residual = target - A @ clipped
        # Ties that rounding has blurred cannot be met to the last digit.
        allowed = accuracy * (1 if step < 20 else 1e3)
        if np.linalg.norm(residual) <= allowed:
            return np.where(clipped == C / unit, C, _tidy(clipped * unit))
        free = (unclipped >= 0) & (unclipped <= cap)
        axes, sizes, _ = np.linalg.svd(A[:, free], full_matrices=False)
        axes, sizes = axes[:, sizes > 1e-11], sizes[sizes > 1e-11]
        reachable = residual @ axes
        direction = residual - axes @ reachable
        if np.linalg.norm(direction) <= allowed / 2:
            direction = axes @ (reachable / sizes**2)
        else:
            direction -= axes @ (direction @ axes)
        change = direction @ A
        change[abs(change) <= 1e-14 * abs(change).max()] = 0
        unclipped = unclipped + change * _step(unclipped, change, cap, direction @ residual)
    raise UncertifiedError


def _step(start: np.ndarray, change: np.ndarray, cap: float, wanted: float) -> float:
    """The least t at which change·clip(start + t change, 0, cap) has grown by `wanted`."""
    start, change = start[change != 0], change[change != 0]
    ends = np.maximum([-start / change, (cap - start) / change], 0)
    enter, leave, rate = ends.min(axis=0), ends.max(axis=0), change**2

    def growth(t: float) -> float:
        return float(rate @ (np.clip(t, enter, leave) - enter))

    times = np.unique(np.append(ends, 0))
    after = bisect_left(times, wanted * (1 - 1e-12), key=growth)
    if after in (0, len(times)):
        return float(times[min(after, len(times) - 1)])
    interval = times[after - 1 : after + 1]
    return float(np.interp(wanted, [growth(t) for t in interval], interval))


def varying(ties: Ties, alpha: np.ndarray, C: float) -> np.ndarray:
    """Which tied α differ between optima: one linear program per equation at most."""
    A, loose = ties.equations, (alpha > 0) & (alpha < C)
    if ties.copies is not None:
        return loose & (_among_copies(ties.copies, alpha)[0] > 1)
    while True:
        axes, sizes, rows = np.linalg.svd(A[:, loose], full_matrices=False)
        axes, rows = axes[:, sizes > 1e-11], rows[sizes > 1e-11]
        # An α can leave its bound if the loose ones can make up for it, or together with others.
        freed = ~loose & (np.linalg.norm(A - axes @ (axes.T @ A), axis=0) <= 1e-11)
        if not freed.any() and not loose.all():
            away_from_bounds = np.where(loose, 0.0, np.where(alpha > 0, -1.0, 1.0))
            freed = ~loose & (_extreme(A, alpha, C, away_from_bounds) != alpha)
        if not freed.any():
            break
        loose |= freed
    # A loose α is fixed all the same if some combination of the equations involves it alone.
    suspects = np.flatnonzero((rows**2).sum(axis=0) > 0.5)
    others = rows[:, suspects].T @ rows
    others[np.arange(len(suspects)), suspects] -= 1
    loose[np.flatnonzero(loose)[suspects]] = np.linalg.norm(others, axis=1) > ALPHA
    return loose


def _easy_reach(A: np.ndarray, alpha: np.ndarray, C: float) -> np.ndarray:
    """How far each α can surely move, if the others make up for it in proportion to their room."""
    unit = alpha.max() or 1.0
    room = np.minimum(alpha, C - alpha) / unit
    axes, sizes, _ = np.linalg.svd(A * np.sqrt(room), full_matrices=False)
    # Moving α_i by t takes at most t × strain_i × strain_j of α_j's room (Cauchy-Schwarz).
    strain = np.linalg.norm(A.T @ axes / np.maximum(sizes, 1e-14), axis=1)
    worst = strain[room > 0].max(initial=0) or np.inf
    return unit * (1 - room * strain**2 - 1e-6) / (strain * worst)


def ranges(ties: Ties, alpha: np.ndarray, C: float) -> tuple[np.ndarray, np.ndarray]:
    """The least and the greatest value of each tied α: two linear programs per point at most."""
    varies = varying(ties, alpha, C)
    if ties.copies is not None:
        count, total = _among_copies(ties.copies, alpha)
        ends = [total - (count - 1) * np.minimum(C, total), np.minimum(C, total)]
        low, high = np.where(varies, _tidy(np.maximum(ends, 0)), alpha)
        return low, high
    reach = _easy_reach(ties.equations, alpha, C)
    low = np.where(varies & (reach >= alpha), 0, alpha)
    high = np.where(varies & (reach >= C - alpha), C, alpha)
    if (varies & ((low > 0) | (high < C))).sum() * len(alpha) > MAX_SEARCH:
        raise ValueError(
            f"{len(alpha):,} points lie on the margin, and too many of them need a search of "
            "their own for alpha_range(). Use a sample of the rows, or ask alpha_varies."
        )

    def push(direction: np.ndarray) -> None:
        corner = _extreme(ties.equations, alpha, C, direction)
        np.minimum(low, corner, out=low)
        np.maximum(high, corner, out=high)

    for sign, reached, bound in ((-1.0, low, 0.0), (1.0, high, C)):
        # Where many points are tied, pushing them all at once takes most to their bound.
        unsettled = len(alpha) + 1
        short = varies & (reached != bound)
        while 0 < short.sum() < unsettled:
            unsettled = short.sum()
            push(sign * short)
            short = varies & (reached != bound)
        for i in np.flatnonzero(varies):
            if reached[i] != bound:
                push(sign * (np.arange(len(alpha)) == i))
    return low, high


def _extreme(A: np.ndarray, alpha: np.ndarray, C: float, direction: np.ndarray) -> np.ndarray:
    """The dual optimum that lies farthest along `direction`."""
    unit = alpha.max() or 1.0
    result = linprog(
        -direction,
        A_eq=A,
        b_eq=np.zeros(len(A)),
        bounds=np.column_stack([-alpha / unit, np.minimum((C - alpha) / unit, len(alpha))]),
        method="highs-ds",
        options={"presolve": False, "primal_feasibility_tolerance": 1e-10},
    )
    if not result.success:
        raise UncertifiedError
    corner = _tidy(alpha + result.x * unit)
    corner = np.where(corner <= ALPHA * unit, 0, np.where(corner >= C - ALPHA * unit, C, corner))
    return np.where(abs(result.x) <= ALPHA, alpha, corner)


def _tidy(alpha: np.ndarray) -> np.ndarray:
    """0.25 in place of 0.24999999999999994."""
    largest = abs(alpha).max() or 1.0
    rounded = alpha.round(10 - int(np.log10(largest)))
    return np.where(abs(alpha - rounded) <= 1e-14 * largest, rounded, alpha)
