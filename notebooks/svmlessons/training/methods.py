"""Three ways to train, each in a few lines. X has a row per point, and y holds −1 and +1."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np


def pegasos_step(w: np.ndarray, x: np.ndarray, y: int, lam: float, t: int) -> np.ndarray:
    """Step t, from 1, on one point."""
    eta = 1 / (lam * t)
    pull = y * x if y * (w @ x) < 1 else 0
    return (1 - eta * lam) * w + eta * pull


def pegasos(
    X: np.ndarray, y: np.ndarray, lam: float, steps: int, step: Callable = pegasos_step
) -> tuple[np.ndarray, np.ndarray]:
    """The row that each step took, and w before the first step and after each."""
    rows = np.random.RandomState(0).randint(len(y), size=steps)
    path = [np.zeros(X.shape[1])]
    for t, i in enumerate(rows, start=1):
        path.append(np.array(step(path[-1].copy(), X[i].copy(), y[i], lam, t), float))
    return rows, np.array(path)


def cost(w: np.ndarray, X: np.ndarray, y: np.ndarray, lam: float) -> Any:
    """J = (λ/2)‖w‖² + the mean hinge loss, for one w or for an array of them."""
    return lam / 2 * (w**2).sum(axis=-1) + np.maximum(0, 1 - y * (w @ X.T)).mean(axis=-1)


def peak(alpha: np.ndarray, i: int, j: int, K: np.ndarray, y: np.ndarray) -> float:
    """The best α_j on the pair's line, if there were no box."""
    E = K @ (alpha * y) - y
    return alpha[j] + y[j] * (E[i] - E[j]) / (K[i, i] + K[j, j] - 2 * K[i, j])


def ends(alpha: np.ndarray, i: int, j: int, y: np.ndarray, C: float) -> tuple[float, float]:
    """The least and the greatest α_j that keep both multipliers between 0 and C."""
    if y[i] == y[j]:
        return max(0, alpha[i] + alpha[j] - C), min(C, alpha[i] + alpha[j])
    return max(0, alpha[j] - alpha[i]), min(C, C + alpha[j] - alpha[i])


def partner(alpha: np.ndarray, i: int, j: int, y: np.ndarray, new_j: float | np.ndarray) -> Any:
    """The α_i that keeps Σαy the same."""
    return alpha[i] - y[i] * y[j] * (new_j - alpha[j])


def smo_step(
    alpha: np.ndarray, i: int, j: int, K: np.ndarray, y: np.ndarray, C: float
) -> tuple[float, float]:
    """The new α_i and α_j."""
    new_j = np.clip(peak(alpha, i, j, K, y), *ends(alpha, i, j, y, C))
    return partner(alpha, i, j, y, new_j), new_j


def worst_pair(alpha: np.ndarray, K: np.ndarray, y: np.ndarray, C: float) -> tuple[int, int] | None:
    """The pair along whose line D rises most steeply, or None at the optimum."""
    E = K @ (alpha * y) - y
    below_C, above_0 = alpha < C * (1 - 1e-12), alpha > C * 1e-12
    rising = np.where(np.where(y > 0, below_C, above_0), E, np.inf)  # αy can rise
    falling = np.where(np.where(y > 0, above_0, below_C), E, -np.inf)
    if falling.max() - rising.min() <= 1e-6:
        return None
    return int(rising.round(12).argmin()), int(falling.round(12).argmax())


def smo(
    K: np.ndarray, y: np.ndarray, C: float, steps: int, step: Callable = smo_step
) -> Iterator[tuple[tuple[int, int], np.ndarray]]:
    """Each step's pair, and α after that step."""
    alpha = np.zeros(len(y))
    for _ in range(steps):
        if (pair := worst_pair(alpha, K, y, C)) is None:
            return
        alpha = alpha.copy()
        alpha[list(pair)] = step(alpha.copy(), *pair, K, y, C)
        yield pair, alpha


# The slope of each loss, as a function of m = y·f(x).
SLOPES: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "hinge": lambda m: -1.0 * (m < 1),
    "logistic": lambda m: -1 / (1 + np.exp(m)),
}


def descend(loss: str, X: np.ndarray, y: np.ndarray, steps: int, eta: float) -> np.ndarray:
    """w before and after each step of gradient descent on the mean loss, with no penalty."""
    signed = y[:, None] * X
    path = [np.zeros(X.shape[1])]
    for _ in range(steps):
        path.append(path[-1] - eta * SLOPES[loss](signed @ path[-1]) @ signed / len(y))
    return np.array(path)
