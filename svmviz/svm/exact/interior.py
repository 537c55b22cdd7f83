"""A rough α for problems on which cvxpy is slow: wide data, or a kernel on many points.

Like Clarabel, this is an interior-point method (Mehrotra's), on the dual. It is faster because it
factors the Gram matrix only on a working set: the points that are not yet pressed to a bound.
"""

from collections.abc import Callable

import numpy as np
import scipy.linalg
from scipy.optimize import nnls

from svmviz.svm import gram
from svmviz.svm.errors import UncertifiedError
from svmviz.svm.exact.polish import Rough

_LARGEST_C = 1e10  # in units where K is at most 1. Beyond it, floats lose sight of w
_SINGLE_PRECISION = 2_500  # points in the working set, above which its factor is in float32
_INWARDS = np.array([[1], [-1]])  # the way from each bound, 0 and C, into the box

Inverse = Callable[[np.ndarray], np.ndarray]


def rough_line(X: np.ndarray, y: np.ndarray, C: float) -> Rough:
    X = X - X.mean(axis=0)
    share = _hard_alpha(X, y) if np.isinf(C) else rough_alpha(X @ X.T, X, y, C) / C
    return Rough(share, np.zeros(len(y)))


def _hard_alpha(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The hard margin's α, or if the hulls meet, the weights of a few points that show it.

    Both come from one non-negative least-squares problem (Lawson and Hanson's least distance).
    """
    scale = np.linalg.norm(X, axis=1).max() or 1.0
    columns = np.vstack([np.ones(len(y)), 1e4 * y, X.T * y / scale])
    try:
        weights, miss = nnls(columns, np.eye(1, len(columns))[0], maxiter=10 * len(y))
    except (RuntimeError, np.linalg.LinAlgError):
        return np.zeros(len(y))
    weights[weights < 1e-12 * weights.max()] = 0
    return weights / (max(miss, 1e-12) * scale) ** 2


def rough_alpha(K: np.ndarray, features: np.ndarray | None, y: np.ndarray, C: float) -> np.ndarray:
    """α, with each value that heads for a bound put on it. K is the Gram matrix of `features`."""
    system = _NewtonSystem(K, features)
    # Below the lower limit α/C no longer changes.
    cap = float(np.clip(C * system.scale, 0.1 / len(y), _LARGEST_C))
    class_size = np.where(y > 0, np.sum(y > 0), np.sum(y < 0))
    # With few features the classes are likely to overlap, and then many α end at the cap.
    start = min(cap / 2, 1e3) if system.features is None else cap / 2
    alpha = start * class_size.min() / class_size
    excess = y * system.times(alpha * y) - 1  # y·f − 1
    room = np.array([alpha, cap - alpha])  # to each bound
    price = max(1, abs(excess).mean()) * alpha.mean() / room  # each bound's multiplier
    for _ in range(80):
        system.set_stiffness((price / room).sum(axis=0))
        room_ratio, price_ratio, b_change = _step(system, y, excess, room, price)
        excess += y * (system.times(y * room[0] * (room_ratio[0] - 1)) + b_change)
        room *= room_ratio
        price *= price_ratio
        # Of each room and its price one goes to 0. Near the end, that one shrinks far faster.
        gaps = room * price / room[0].mean()
        decided = (abs(np.log(room_ratio / price_ratio)) > 1.5) | (gaps < 1e-15)
        if gaps.mean() < 1e-7 and decided.all():
            break
    at_zero, at_cap = room_ratio < price_ratio
    unit = C / cap if at_cap.any() and np.isfinite(C) else 1 / system.scale
    alpha = np.where(at_zero, 0, np.minimum(room[0] * unit, C))
    return np.where(at_cap, C, alpha) if np.isfinite(C) else alpha


def _step(
    system: "_NewtonSystem", y: np.ndarray, excess: np.ndarray, room: np.ndarray, price: np.ndarray
) -> tuple[np.ndarray, np.ndarray, float]:
    """One step towards room × price = 0: the factor by which each changes, and the change in b."""

    def newton(target: np.ndarray) -> tuple[np.ndarray, np.ndarray, float, float]:
        wanted = (_INWARDS * target / room).sum(axis=0) - excess
        pull_change, b_change = system.solve(y * wanted)
        room_rate = _INWARDS * y * pull_change / room
        price_rate = target / (room * price) - room_rate - 1
        length = 1 / max(1, -room_rate.min() / 0.995, -price_rate.min() / 0.995)
        return room_rate, price_rate, b_change, length

    # A trial step aims at 0. How far it gets tells how much to ask of the real one.
    gaps = room * price
    room_rate, price_rate, _, length = newton(np.zeros_like(gaps))
    left = (gaps * (1 + length * room_rate) * (1 + length * price_rate)).mean() / gaps.mean()
    target = gaps.mean() * left**3 - gaps * room_rate * price_rate
    room_rate, price_rate, b_change, length = newton(target)
    return 1 + length * room_rate, 1 + length * price_rate, length * b_change


class _NewtonSystem:
    """(K + diag(stiffness)) p + b = scores with Σp = 0, by preconditioned conjugate gradients."""

    def __init__(self, K: np.ndarray, features: np.ndarray | None) -> None:
        self.K = gram.centred(K)
        self.scale = max(self.K.diagonal().max(), 1e-300)
        self.K /= self.scale
        # A point whose stiffness passes this feels the others little, and leaves the working set.
        self.coupling = abs(self.K).sum(axis=1) / 10
        self.K += 0.01  # changes nothing where Σp = 0, and gives the factor a hold on Σp
        self.features = None
        if features is not None and features.shape[1] < len(K) / 2:
            features = (features - features.mean(axis=0)) / np.sqrt(self.scale)
            self.features = np.column_stack([features, np.full(len(K), 0.1)])
        self.steps = 0  # of conjugate gradients, since the stiffness was last set
        self.inverse: Inverse = np.copy
        self.factored_diagonal = np.ones(len(K))

    def times(self, pull: np.ndarray) -> np.ndarray:
        if self.features is None:
            return scipy.linalg.blas.dsymv(1, self.K.T, pull)
        return self.features @ (pull @ self.features)

    def set_stiffness(self, stiffness: np.ndarray) -> None:
        self.stiffness = stiffness + 1e-13
        self.diagonal = self.K.diagonal() + self.stiffness
        working = np.flatnonzero(stiffness < self.coupling)
        # An old factor serves for as long as the extra steps cost less than a new one.
        steps_per_factor = len(working) ** 3 / len(self.K) ** 2 / 100
        if self.features is not None and len(working) > 2 * self.features.shape[1]:
            self.inverse = self._through_features(self.features)
        elif self.features is not None or self.steps >= steps_per_factor:
            self.inverse = self._through_points(working)
        else:
            self.steps = 0
            return
        self.factored_diagonal, self.steps = self.diagonal, 0

    def _through_features(self, features: np.ndarray) -> Inverse:
        """Woodbury's identity, which needs a factor only as large as the features are many."""
        stiffness = self.stiffness
        weighted = features / np.sqrt(stiffness)[:, None]
        inverse = _inverse(weighted.T @ weighted, 1.0)
        return lambda scores: (
            (scores - features @ inverse(scores / stiffness @ features)) / stiffness
        )

    def _through_points(self, working: np.ndarray) -> Inverse:
        block, diagonal = self.K[np.ix_(working, working)], self.diagonal
        if self.features is None and len(working) > _SINGLE_PRECISION:
            block = block.astype(np.float32)  # twice as fast, and the steps mend its rounding
        inverse = _inverse(block, self.stiffness[working])

        def apply(scores: np.ndarray) -> np.ndarray:
            pull = scores / diagonal
            pull[working] = inverse(scores[working])
            return pull

        return apply

    def solve(self, scores: np.ndarray) -> tuple[np.ndarray, float]:
        rescale = np.sqrt(self.factored_diagonal / self.diagonal)
        for_ones = rescale * self.inverse(rescale)
        pull, direction, b = np.zeros(len(scores)), np.zeros(len(scores)), 0.0
        sizes = [np.inf]
        for _ in range(50):
            offset = scores @ for_ones / for_ones.sum()  # the part that b explains
            scores = scores - offset
            b += offset
            guess = rescale * self.inverse(rescale * scores)
            guess -= guess.sum() / for_ones.sum() * for_ones
            sizes.append(scores @ guess)
            if sizes[-1] <= max(1e-5 * sizes[1], 0):
                break
            direction = guess + sizes[-1] / sizes[-2] * direction
            effect = self.times(direction) + self.stiffness * direction
            length = sizes[-1] / (direction @ effect)
            pull += length * direction
            scores = scores - length * effect
            self.steps += 1
        return pull, b


def _inverse(matrix: np.ndarray, diagonal: np.ndarray | float) -> Inverse:
    """Cholesky's method for matrix + diag(diagonal), with more on the diagonal if rounding asks."""
    rounding = np.finfo(matrix.dtype).eps * matrix.diagonal()
    for extra in (10, 1e3, 1e5):
        shifted = matrix.copy()
        np.fill_diagonal(shifted, matrix.diagonal() + diagonal + extra * rounding)
        try:
            factor = scipy.linalg.cholesky(shifted.T, True, overwrite_a=True, check_finite=False)
        except np.linalg.LinAlgError:
            continue
        return lambda values: gram.solve(factor, values.astype(factor.dtype))
    raise UncertifiedError
