"""Move an answer until the KKT conditions hold: an active-set method on the dual, in decimals.

The unknowns are the pulls p = αy/C, so that w/C = Σ p x and Σ p = 0. Dividing by C fixes their
bounds, and leaves C in one place: points on the margin have y·f/C = level, where level = 1/C.
For the hard margin p = αy, with no cap, and the level is 1.

A few affinely independent points, the basis, are kept exactly on the margin. All other pulls are
held, at a bound or between. A held point that breaks a KKT condition enters the basis, and a
basis point whose pull reaches a bound leaves it.
"""

import math
from decimal import Decimal, getcontext

import numpy as np
import scipy.linalg

from svmviz.svm.errors import UncertifiedError
from svmviz.svm.exact.precise import DIGITS, ONE, ZERO, chunks, decimals, estimate, from_first
from svmviz.svm.tolerance import spread

_INFINITY = Decimal("Infinity")
_LARGE_BASIS = 200_000  # features × points², from which an inverse in decimals is slow
_QUICK_STEPS = 20


def digits_needed(X: np.ndarray, C: float) -> int:
    """More digits for unlike units, large offsets and extreme C."""
    ranges, largest = spread(X), abs(X).max()
    if not ranges.any():
        return DIGITS
    units = math.log10(largest) - math.log10(ranges[ranges > 0].min())
    price = 0 if math.isinf(C) else abs(math.log10(C) + 2 * math.log10(largest))
    return DIGITS + 4 * round(max(units, 0) + price)


class Basis:
    """Affinely independent points, and the inverse of [[0, 1ᵀ], [1, K]] for their Gram matrix K."""

    def __init__(self, row: int, x: np.ndarray) -> None:
        self.rows = [row]
        self.X = x[None]
        self.inverse = np.array([[-(x @ x), ONE], [ONE, ZERO]])

    def solve(self, total: Decimal, scores: np.ndarray) -> tuple[Decimal, np.ndarray]:
        """The offset and the pulls, summing to `total`, that give the basis these scores."""
        answer = self.inverse @ np.concatenate([[total], scores])
        return answer[0], answer[1:]

    def express(self, x: np.ndarray) -> tuple[Decimal, np.ndarray, Decimal]:
        """`solve` for the affine combination nearest to x, and its squared distance from x."""
        offset, mix = self.solve(ONE, self.X @ x)
        rest = x - mix @ self.X
        return offset, mix, rest @ rest

    def add(self, row: int, x: np.ndarray, offset: Decimal, mix: np.ndarray, gap: Decimal) -> None:
        column = np.concatenate([[offset], mix, [-ONE]])
        inverse = np.multiply.outer(column, column / gap)
        inverse[:-1, :-1] += self.inverse
        self.rows, self.X, self.inverse = [*self.rows, row], np.vstack([self.X, x]), inverse

    def remove(self, place: int) -> None:
        keep = np.arange(len(self.inverse)) != place + 1
        column, pivot = self.inverse[keep, place + 1], self.inverse[place + 1, place + 1]
        self.inverse = self.inverse[keep][:, keep] - np.multiply.outer(column, column / pivot)
        self.X = self.X[keep[1:]]
        del self.rows[place]


class RefinedBasis(Basis):
    """A large basis: it solves in floats, and again for what decimals show is still missing."""

    def __init__(self, rows: list[int], X: np.ndarray, tiny: Decimal) -> None:
        self.rows, self.X, self.floats = rows, decimals(X), X
        self.tiny = float(tiny)
        self._factor()

    def _factor(self) -> None:
        self.triangle = np.asarray(np.linalg.qr(from_first(self.floats)[1:].T, mode="r"))
        if len(self.triangle) < len(self.rows) - 1 or not self.triangle.diagonal().all():
            raise UncertifiedError

    def solve(self, total: Decimal, scores: np.ndarray) -> tuple[Decimal, np.ndarray]:
        pulls = np.array([total] + [ZERO] * (len(scores) - 1))
        w = total * self.X[0]
        missing = scores - self.X @ w if total else scores
        # Whether a point depends on the basis is decided at `tiny`. Scores need fewer digits.
        accuracy = self.tiny * (1e-10 if total else 1e4)
        sizes: list[float] = []
        while True:
            wanted = (missing[1:] - missing[0]).astype(float)
            step = scipy.linalg.cho_solve((self.triangle, False), wanted, check_finite=False)
            sizes.append(math.hypot(*self.triangle @ step))  # the length of the change in w
            shrinkage = sizes[-1] / sizes[-2] if len(sizes) > 1 else 1e-3
            if not shrinkage <= 1e-3:  # floats cannot tell these points from dependent ones
                raise UncertifiedError
            change = decimals(step)
            change = np.append(-change.sum(), change)
            w_change = change @ self.X
            pulls, w = pulls + change, w + w_change
            if sizes[-1] * shrinkage <= accuracy * sizes[0]:
                return scores[0] - self.X[0] @ w, pulls
            missing = missing - self.X @ w_change

    def add(self, row: int, x: np.ndarray, offset: Decimal, mix: np.ndarray, gap: Decimal) -> None:
        self.rows, self.X = [*self.rows, row], np.vstack([self.X, x])
        self.floats = np.vstack([self.floats, x.astype(float)])
        self._factor()

    def remove(self, place: int) -> None:
        self.X, self.floats = np.delete(self.X, place, 0), np.delete(self.floats, place, 0)
        del self.rows[place]
        self._factor()


class ActiveSet:
    """The state of the method. Use it inside `precise.arithmetic(digits_needed(X, C))`."""

    def __init__(
        self,
        X: np.ndarray,
        y: np.ndarray,
        hard: bool,
        share: np.ndarray,
        distance: np.ndarray,
        quick: bool = False,
    ) -> None:
        """Start from a rough answer. Copies of a point act as one, with a wider bound.

        `quick` leans on floats, and gives up unless the start is a few steps from the optimum.
        """
        self.hard, self.quick = hard, quick
        order = np.lexsort([*X.T, y])
        new = np.append(True, np.diff(X[order], axis=0).any(axis=1) | (np.diff(y[order]) != 0))
        self.group = np.empty(len(y), int)
        self.group[order] = np.cumsum(new) - 1
        self._copies = copies = np.bincount(self.group)
        X, y, distance = X[order[new]], y[order[new]], distance[order[new]]
        share = np.bincount(self.group, share)

        self.X, self.y, self.positive = X, y, y > 0
        self.tiny = Decimal(10) ** -(getcontext().prec // 4)
        self.size = Decimal(repr(float(abs(X).max())))
        self.flat = (self.tiny * self.size) ** 2
        counts, which = np.unique(copies * y, return_inverse=True)
        each = _INFINITY if hard else ONE
        cap = np.array([count * each for count in counts.tolist()])[which]
        self.low, self.high = np.where(y > 0, ZERO, cap), np.where(y > 0, cap, ZERO)

        capped = (share >= copies) & (not hard)
        between = (share > 0) & ~capped
        self.pull = np.where(capped, cap, ZERO)
        self.pull[between] = decimals((share * y)[between])
        self.can_rise = np.where(y > 0, ~capped, share > 0)
        self.can_fall = np.where(y > 0, share > 0, ~capped)
        self._balance(np.lexsort((distance, ~between)))
        self.basis = self._choose_basis(int(distance.argmin()))
        self.w, self.b = self.pull[self.basis.rows] @ self.basis.X, ZERO
        held = np.setdiff1d(np.flatnonzero(self.pull), self.basis.rows, assume_unique=True)
        for rows in chunks(held, X.shape[1]):
            self.w += self.pull[rows] @ decimals(X[rows])

    def per_point(self, pulls: np.ndarray, unit: Decimal) -> np.ndarray:
        """|pulls| × unit as floats for the original rows, shared equally among copies."""
        sizes, rows = np.zeros(len(pulls)), np.flatnonzero(pulls)
        for part in chunks(rows, 1):
            sizes[part] = abs(pulls[part] / self._copies[part].astype(object) * unit)
        return sizes[self.group]

    def _balance(self, order: np.ndarray) -> None:
        """Make Σ p = 0, by changing the points nearest to the margin."""
        excess = self.pull.sum()
        for row in order[(self.can_fall if excess > 0 else self.can_rise)[order]]:
            if not excess:
                break
            change = min(max(self.pull[row] - excess, self.low[row]), self.high[row])
            change -= self.pull[row]
            self._change_pulls([row], np.array([change]))
            excess += change

    def _choose_basis(self, nearest: int) -> Basis:
        rows = np.flatnonzero(self.can_rise & self.can_fall)
        if len(rows) > 3:
            # Prefer points that lie far apart, and whose pulls have room to move.
            room = abs(self.pull[rows].astype(float))
            if not self.hard:
                room = np.minimum(room, self._copies[rows] - room)
            elif self.quick:
                room[:] = 1  # a ray without its lightest point is nearly dependent still
            else:
                room /= room.max()
            points = (self.X[rows] - self.X[rows[0]]) / np.maximum(spread(self.X), 1e-300)
            columns = np.vstack([points.T, np.ones(len(rows))]) * room
            triangle, order = scipy.linalg.qr(columns, mode="r", pivoting=True)
            pivots = abs(triangle.diagonal())
            rows = rows[order[: np.count_nonzero(pivots > 1e-11 * pivots[0])]]
        if self.quick and len(rows) ** 2 * self.X.shape[1] > _LARGE_BASIS:
            return RefinedBasis(rows.tolist(), self.X[rows], self.tiny)
        first, *others = rows.tolist() or [nearest]
        basis = Basis(first, decimals(self.X[first]))
        for row in others:
            x = decimals(self.X[row])
            offset, mix, gap = basis.express(x)
            if gap > self.flat:
                basis.add(row, x, offset, mix, gap)
        return basis

    def solve(self, level: Decimal, tolerance: Decimal) -> np.ndarray | None:
        """Move to the optimum, where no KKT condition on y·f is broken by more than `tolerance`.

        If there is no optimum, return the pulls of a ray along which the dual grows for ever.
        """
        n, d = self.X.shape
        patience = _QUICK_STEPS if self.quick else 100 * min(n, d) + 20 * min(n, 500)
        if self.quick and self.hard:
            # If the start is a ray already, one point of it depends on the others.
            for row in np.setdiff1d(np.flatnonzero(self.pull), self.basis.rows)[:1]:
                ray = self._enter(int(row), int(self.y[row]))
                if ray is not None:
                    return ray
        for step in range(patience):
            self._settle(level)
            # Taking the first offender is slower than taking the worst, but cannot cycle.
            offender = self._offender(level, tolerance * level, first=step > 0.75 * patience)
            if offender is None:
                self._certify(level, tolerance * level)
                return None
            ray = self._enter(*offender)
            if ray is not None:
                return ray
        raise UncertifiedError

    def basis_labels(self) -> np.ndarray:
        return self.y[self.basis.rows].astype(object)

    def _certify(self, level: Decimal, allowed: Decimal) -> None:
        """No held point offends. Check the rest afresh, in case the inverse has lost accuracy."""
        rows = self.basis.rows
        excess = self.basis.X @ self.w + self.b - self.basis_labels() * level
        imbalance = abs(self.pull.sum()) / max(abs(self.pull[rows]).max(), ONE)
        if abs(excess).max() > allowed or imbalance > self.tiny:
            raise UncertifiedError

    def _settle(self, level: Decimal) -> None:
        """Bring the basis onto the margin, dropping each point whose pull meets a bound first."""
        basis = self.basis
        while True:
            self.b, change = basis.solve(ZERO, self.basis_labels() * level - basis.X @ self.w)
            if len(basis.rows) == 1:
                return
            length, place = self._room(basis.rows, change)
            self._move(basis.rows, basis.X, change * min(length, ONE))
            if length >= 1:
                return
            basis.remove(place)

    def _offender(self, level: Decimal, allowed: Decimal, first: bool) -> tuple[int, int] | None:
        """A held point that breaks a KKT condition, and the way that its pull must move."""
        offsets = self.b + level, self.b - level
        excess, error = estimate(self.X, self.w, offsets, self.positive)
        breach = self.breach(excess)
        breach[self.basis.rows] = -np.inf
        worst = int((breach - error).argmax())
        if not first and breach[worst] - error[worst] > float(allowed) + 1e-300:
            return worst, -1 if excess[worst] > 0 else 1
        for rows in chunks(np.flatnonzero(breach + error >= float(allowed)), len(self.w)):
            exact = decimals(self.X[rows]) @ self.w
            exact += np.array(offsets)[self.positive[rows].astype(int)]
            breach = self.breach(exact, rows)
            worst = int((breach > allowed if first else breach).argmax())
            if breach[worst] > allowed:
                return int(rows[worst]), -1 if exact[worst] > 0 else 1
        return None

    def breach(self, excess: np.ndarray, rows: np.ndarray | slice = slice(None)) -> np.ndarray:
        """How far each score's excess over its margin line lies on a side that its pull forbids."""
        forbidden = np.where(excess > 0, self.can_fall[rows], self.can_rise[rows])
        return np.where(forbidden, abs(excess), -abs(excess))

    def _enter(self, row: int, sign: int) -> np.ndarray | None:
        basis, x = self.basis, decimals(self.X[row])
        offset, mix, gap = basis.express(x)
        if gap > self.flat:
            basis.add(row, x, offset, mix, gap)
            return None
        # x is an affine combination of the basis, so pulls can be traded without changing w.
        rows, change = [*basis.rows, row], np.append(-mix, ONE) * sign
        change[abs(change) <= self.tiny] = ZERO
        length, place = self._room(rows, change)
        points = np.vstack([basis.X, x])
        if length == _INFINITY:
            if max(abs(change @ points)) > self.tiny * self.size * sum(abs(change)):
                raise UncertifiedError
            ray = np.full(len(self.y), ZERO)
            ray[rows] = change
            return ray
        self._move(rows, points, change * length)
        if rows[place] != row and len(basis.rows) == 1:
            self.basis = Basis(row, x)
        elif rows[place] != row:
            basis.remove(place)
            basis.add(row, x, *basis.express(x))
        return None

    def _room(self, rows: list[int], change: np.ndarray) -> tuple[Decimal, int]:
        """How many times `change` fits before a pull meets a bound, and which pull that is."""
        noise = self.tiny**2 * max(abs(self.pull[rows]))
        limits = [
            (((self.high if step > 0 else self.low)[row] - self.pull[row]) / step, row, place)
            for place, (row, step) in enumerate(zip(rows, change, strict=True))
            if abs(step) > noise
        ]
        length, _, place = min(limits, default=(_INFINITY, 0, 0))
        return length, place

    def _move(self, rows: list[int], points: np.ndarray, change: np.ndarray) -> None:
        self.w = self.w + change @ points
        self._change_pulls(rows, change)

    def _change_pulls(self, rows: list[int], change: np.ndarray) -> None:
        pulls = self.pull[rows] + change
        noise = self.tiny**2 * max(*abs(pulls), *abs(change))
        for row, pull in zip(rows, pulls, strict=True):
            low, high = self.low[row], self.high[row]
            if pull <= low + noise:
                pull = low
            elif pull >= high - noise:
                pull = high
            self.pull[row] = pull
            self.can_fall[row], self.can_rise[row] = pull > low, pull < high
