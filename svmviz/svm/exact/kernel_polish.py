"""From a rough α to a certified one, for a kernel: an active-set method on the dual, in floats.

Long decimals would add nothing here, as the kernel has rounded K already. So each score has a known
rounding error, the KKT conditions are met to that, and what it cannot tell apart is a tie.

The unknowns are the pulls p = αy. Each point asks for the offset y − Kp, which would put it on its
margin. At the optimum, no point whose pull can rise asks for more than one whose pull can fall.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from svmviz.svm import gram
from svmviz.svm.errors import UncertifiedError
from svmviz.svm.exact import multipliers
from svmviz.svm.tolerance import ALPHA, EPSILON, KERNEL_MARGIN, MARGIN

_TIE = 10  # times the rounding error of a score
_FEW = 200  # points on the margin, up to which their eigenvectors are quick to find
_MOST_WORK = 1e12  # in all steps together: about a minute
_REFUSAL = (
    "No answer could be certified as optimal with this kernel: rounding hides which points hold "
    "the boundary. Standardise the features, and choose C, and γ if there is one, nearer to 1."
)


class KernelOptimum(NamedTuple):
    alpha: np.ndarray
    b_interval: tuple[float, float]
    ties: multipliers.Ties | None
    rounding: float  # two scores this near to each other may be equal


class _Eigen:
    """The dual's curvatures among some points, along changes with sum 0, and their axes."""

    def __init__(self, K: np.ndarray) -> None:
        self.sizes, self.axes = np.linalg.eigh(gram.centred(K))
        self.least = _least_curvature(K)

    def newton(self, asked: np.ndarray, error: float) -> np.ndarray:
        """The change in these pulls, with sum 0, after which they all ask for the same offset.

        Where K is singular there may be none. The step is then huge, and ends at a bound.
        """
        slopes = (asked - asked.mean()) @ self.axes
        slopes[abs(slopes) <= error / 4 / len(asked) ** 0.5] = 0
        step = self.axes @ (slopes / np.maximum(self.sizes, self.least))
        return step - step.mean()

    def sensitivity(self) -> np.ndarray:
        """How far each α moves per unit of error in the scores. Trades that move none are ties."""
        curved = self.sizes > self.least
        return np.linalg.norm(self.axes[:, curved] / self.sizes[curved], axis=1)


class _Cholesky:
    """The same for many points, through a basis among them on which the others depend."""

    def __init__(self, K: np.ndarray) -> None:
        self.least = _least_curvature(K)
        K = gram.centred(K)
        K += K.diagonal().max() / len(K) + 10 * self.least  # so that a step's sum is 0
        self.order, self.L = gram.cholesky(K, self.least)
        rank = self.L.shape[1]
        self.basis, self.others = self.order[:rank], self.order[rank:]
        self.top, self.bottom = np.asfortranarray(self.L[:rank]), self.L[rank:]

    def newton(self, asked: np.ndarray, error: float) -> np.ndarray:
        slopes, step = asked - asked.mean(), np.zeros(len(asked))
        step[self.basis] = gram.solve(self.top, slopes[self.basis])
        left = slopes[self.others] - self.bottom @ (step[self.basis] @ self.top)
        step[self.others] = np.where(abs(left) > error, left / self.least, 0)
        caused = self.top @ (step[self.others] @ self.bottom)
        step[self.basis] -= gram.solve(self.top, caused)
        return step - step.mean()

    def sensitivity(self) -> np.ndarray:
        """Estimated from random errors, as the whole inverse costs more than the factor."""
        errors = np.random.default_rng(0).normal(size=(len(self.basis), 32))
        moves = np.zeros(len(self.order))
        moves[self.basis] = gram.solve(self.top, errors).std(axis=1)
        return moves


def _least_curvature(K: np.ndarray) -> float:
    return 4 * EPSILON * K.trace() + 1e-200


def polish(K: np.ndarray, y: np.ndarray, C: float, alpha: np.ndarray) -> KernelOptimum:
    """The optimum near `alpha`, which must be between 0 and C, with Σαy near 0."""

    @lru_cache(maxsize=1)
    def curvature(*rows: int) -> _Eigen | _Cholesky:
        among = K[np.ix_(rows, rows)]
        return _Eigen(among) if len(rows) <= _FEW else _Cholesky(among)

    # A small C makes all scores differ little from the larger class's label, so measure from that.
    origin = np.sign(y.sum())
    pull, error = _descend(K, y - origin, y, C, alpha * y, curvature)
    alpha, asked, tie = abs(pull), y - origin - K @ pull, _TIE * error
    free = (alpha > 0) & (alpha < C)
    doubt = np.zeros(len(y))  # how far the scores' rounding may move each α
    if free.any():
        doubt[free] = error * curvature(*np.flatnonzero(free)).sensitivity()
    tolerance = max(MARGIN, 3 * tie)
    low, high = _offsets(asked, y, alpha, C, max(MARGIN, tie))
    on_margin = np.flatnonzero(free | (abs(asked - (low + high) / 2) <= tie))
    factor = curvature(*on_margin) if len(on_margin) > _FEW else None
    if isinstance(factor, _Cholesky):
        ties = _many_ties(K, y, on_margin, factor)
    else:
        ties = _ties(K, y, on_margin, alpha, tie)
    if ties is not None:
        _check_ties(K, ties, alpha, C)
        alpha[ties.rows] = multipliers.least_norm(ties, alpha[ties.rows], C)
    # An α that may be at its bound is put there. If that moves a score, the certificate fails.
    reach = np.maximum(K.max(axis=1), -K.min(axis=1)).clip(min=1e-300)  # of each α on the scores
    near = np.maximum(doubt, np.minimum(ALPHA * alpha.max(), tolerance / 10 / reach))
    alpha = np.where(alpha <= near, 0, np.where(alpha >= C - near, C, alpha))
    low, high = (0.0 if abs(end + origin) <= tie else float(end + origin) for end in (low, high))
    _certify(alpha, y * (K @ (alpha * y) + (low + high) / 2) - 1, y, C, tolerance)
    return KernelOptimum(alpha, (low, high), ties, 3 * tie)


def _offsets(
    asked: np.ndarray, y: np.ndarray, alpha: np.ndarray, C: float, alike: float
) -> tuple[float, float]:
    """The least and the greatest optimal b."""
    free = (alpha > 0) & (alpha < C)
    if free.any():
        b = float(np.median(asked[free]))
        return b, b
    rising = (y > 0) == (alpha == 0)
    low, high = asked[rising].max(), asked[~rising].min()
    if high - low <= alike:
        low = high = (low + high) / 2
    return low, high


def _certify(alpha: np.ndarray, excess: np.ndarray, y: np.ndarray, C: float, error: float) -> None:
    """The KKT conditions, checked afresh on the final numbers."""
    breach = max(excess[alpha > 0].max(initial=0), -excess[alpha < C].min(initial=0))
    if not (breach <= error <= KERNEL_MARGIN and abs(alpha @ y) <= ALPHA * alpha.sum()):
        raise UncertifiedError(_REFUSAL)


def _descend(
    K: np.ndarray,
    targets: np.ndarray,
    y: np.ndarray,
    C: float,
    pull: np.ndarray,
    curvature: Callable[..., _Eigen | _Cholesky],
) -> tuple[np.ndarray, float]:
    """Bring the free points onto the margin, free the worst offender, and repeat.

    Returns the pulls, and how far rounding may move a score.
    """
    low, high = np.where(y > 0, 0, -C), np.where(y > 0, C, 0)
    for row in np.argsort((pull == low) | (pull == high), kind="stable"):  # make Σp = 0
        if abs(pull.sum()) <= 4 * EPSILON * abs(pull).sum():
            break
        pull[row] = np.clip(pull[row] - pull.sum(), low[row], high[row])
    free = (low < pull) & (pull < high)
    sizes, work = abs(K), 0
    for _ in range(500 + 10 * len(y)):
        asked, error = targets - K @ pull, 8 * EPSILON * float((sizes @ abs(pull)).max())
        work += int(free.sum()) ** 3 + 30 * K.size
        if error > 1e-2 or work > _MOST_WORK:  # the dual grows without end, or as good as
            break
        if not free.any() or np.ptp(asked[free]) <= 2 * error:
            rising = np.where(pull < high, asked, -np.inf)
            falling = np.where(pull > low, asked, np.inf)
            if rising.max() - falling.min() <= 6 * error:
                return pull, error
            offenders = np.array([rising.argmax(), falling.argmin()])
            if free.any():
                offenders = offenders[abs(asked[offenders] - asked[free].mean()).argmax()]
            free[offenders] = True
        rows = np.flatnonzero(free)
        step = curvature(*rows).newton(asked[rows], error)
        bound = np.where(step > 0, high[rows], low[rows])
        room = np.divide(bound - pull[rows], step, out=np.full(len(rows), np.inf), where=step != 0)
        length = min(room.min(), 1)
        free[rows] = room > length * (1 + 1e-14)
        pull[rows] = np.where(free[rows], pull[rows] + length * step, bound)
    raise UncertifiedError(_REFUSAL)


def _ties(
    K: np.ndarray, y: np.ndarray, rows: np.ndarray, alpha: np.ndarray, tie: float
) -> multipliers.Ties | None:
    """How α can be traded among these rows on the margin, with no score moving by over `tie`."""
    classes = [members for members in (y[rows] < 0, y[rows] > 0) if members.any()]
    if len(rows) == len(classes):
        return None
    effects = K[rows] * y[rows, None]
    for members in classes:
        effects[members] -= effects[members].mean(axis=0)
    directions, sizes, _ = np.linalg.svd(effects, full_matrices=False)
    reach = np.linalg.norm(alpha[rows]) or alpha.max()
    above_rounding = sizes > len(rows) * EPSILON * sizes[0]
    equations = np.column_stack([*classes, directions[:, above_rounding & (sizes * reach > tie)]])
    if equations.shape[1] >= len(rows):
        return None
    return multipliers.Ties(rows, np.linalg.qr(equations)[0].T)


def _many_ties(
    K: np.ndarray, y: np.ndarray, rows: np.ndarray, factor: _Cholesky
) -> multipliers.Ties | None:
    """The same, read from the points that depend on others."""
    if not len(factor.others):
        return None
    copies = _first_copies(K, rows)
    if len(np.unique(copies)) == len(factor.basis):
        return multipliers.Ties.among_copies(rows, copies)
    effects = factor.L[np.argsort(factor.order)] * y[rows, None]
    return multipliers.Ties(rows, np.linalg.qr(effects)[0].T)


def _first_copies(K: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """For each of these rows, the first of them that is the same point in the feature space."""
    squares = K.diagonal()[rows] * (1 - 4 * EPSILON)
    firsts = np.zeros(len(rows), int)
    for place, row in enumerate(rows):
        firsts[place] = np.argmax(squares + squares[place] <= 2 * K[row, rows])
    return firsts


def _check_ties(K: np.ndarray, ties: multipliers.Ties, alpha: np.ndarray, C: float) -> None:
    """A true tie comes from copies of a point, or from a kernel with few features.

    Any other is rounding, as when RBF has a tiny γ: there is one optimum, which floats cannot find.
    """
    if ties.copies is not None or len(ties.equations) >= len(set(_first_copies(K, ties.rows))):
        return
    if gram.few_features(K) is not None:
        return
    if multipliers.varying(ties, alpha[ties.rows], C).any():
        raise UncertifiedError(_REFUSAL)
