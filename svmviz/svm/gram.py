"""Call a user's kernel, and check that it is one."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from svmviz.notation import number
from svmviz.svm.tolerance import EPSILON, MARGIN

Kernel = Callable[[np.ndarray, np.ndarray], Any]

_CALL = "k(A, B) must give the matrix of A's rows against B's rows, as A @ B.T does."
_LIKE_ROUNDING = 1e-3  # of K's norm: what float32 can lose in the distances of raw features


def values(kernel: Kernel, A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """k(A, B), as a matrix of finite floats."""
    return _called(kernel, A, B).astype(float, copy=False)


def _called(kernel: Kernel, A: np.ndarray, B: np.ndarray) -> np.ndarray:
    if not callable(kernel):
        raise ValueError(
            f"kernel must be a function, such as svmviz.kernels.rbf(1), not {kernel!r:.40}."
        )
    try:
        with np.errstate(all="ignore"):  # what overflows is named below
            K = np.asarray(kernel(A.copy(), B.copy()))
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"The kernel failed on tables of shape {A.shape} and {B.shape}: {error}. {_CALL}"
        ) from error
    if K.shape != (len(A), len(B)):
        raise ValueError(f"The kernel gave the shape {K.shape}, not {(len(A), len(B))}. {_CALL}")
    if K.dtype.kind not in "biuf" or not np.isfinite(K).all():
        raise ValueError(
            "The kernel gave a value that is not a finite, real number. Check its formula, or "
            "standardise the features."
        )
    return K


def matrix(kernel: Kernel, X: np.ndarray) -> np.ndarray:
    """The Gram matrix K of these points, which must be symmetric and positive semidefinite."""
    given = _called(kernel, X, X)
    K = given.astype(float, copy=False)
    for size, fault in _faults(kernel, X, K):
        if size <= MARGIN * abs(K).max():
            continue
        if given.dtype in (np.float16, np.float32):
            fault = (
                f"The kernel computes in {given.dtype}, whose rounding is too coarse for an exact "
                "answer. Make it compute in float64 throughout."
            )
        elif size < _LIKE_ROUNDING * np.linalg.norm(K):
            fault += " If any of its steps is in float32, rounding is the cause: use float64."
        raise ValueError(fault)
    return K / 2 + K.T / 2


def _faults(kernel: Kernel, X: np.ndarray, K: np.ndarray) -> Iterator[tuple[float, str]]:
    """How far K is from each property of a kernel, and what to say if that is too far."""
    i, j = np.unravel_index(abs(K - K.T).argmax(), K.shape)
    asymmetric = (
        f"The kernel is not symmetric: it gives {K[i, j]:.10g} for rows {i} and {j}, but "
        f"{K[j, i]:.10g} for rows {j} and {i}. A dot product is the same either way round."
    )
    yield abs(K[i, j] - K[j, i]), asymmetric

    least = np.linalg.eigvalsh(K / 2 + K.T / 2)[0]
    indefinite = (
        "The kernel is not positive semidefinite: on these points its matrix has the "
        f"eigenvalue {number(least)}. So it is no dot product, and the dual is not concave."
    )
    yield -least, indefinite

    # Predictions use other pairs of tables, and only those show a function that ignores B.
    change = abs(values(kernel, X[-1:], X) - K[-1:]).max()
    yield change, f"The kernel's value for two rows depends on the other rows. {_CALL}"


def centred(K: np.ndarray) -> np.ndarray:
    """K with the mean of the features as their origin. As Σαy = 0, the dual stays the same."""
    K = K - K.mean(axis=0)
    return K - K.mean(axis=1, keepdims=True)


def few_features(K: np.ndarray) -> np.ndarray | None:
    """Rows whose dot products are K, if each of its eigenvalues is plainly 0 or plainly not."""
    sizes, axes = np.linalg.eigh(K)
    plain = sizes > 1e-7 * sizes[-1]
    nearly_constant = 0 < np.ptp(K) < 1e-5 * K.max()  # as for RBF, when rounding hides its tail
    if nearly_constant or (abs(sizes[~plain]) > 30 * EPSILON * sizes[-1]).any():
        return None
    # Measured from their mean, as rounding would tilt a constant feature into a way to separate.
    spreads, axes = np.linalg.eigh(centred(K))
    plain = spreads > 100 * EPSILON * sizes[-1]
    return axes[:, plain] * np.sqrt(spreads[plain]) if plain.any() else np.zeros((len(K), 1))
