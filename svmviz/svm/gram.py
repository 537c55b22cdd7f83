"""The Gram matrix K: call a user's kernel, check that it is one, and factor K."""

from collections.abc import Callable, Iterator

import numpy as np
import scipy.linalg
from numpy.typing import ArrayLike

from svmviz.notation import number
from svmviz.svm.tolerance import EPSILON, MARGIN

Kernel = Callable[[np.ndarray, np.ndarray], ArrayLike]

_CALL = "k(A, B) must give the matrix of A's rows against B's rows, as A @ B.T does."
_LIKE_ROUNDING = 1e-3  # of K's norm: what float32 can lose in the distances of raw features
_EIGENVALUES = 1_000  # the most points for which all of them are quick to find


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


def matrix(kernel: Kernel, X: np.ndarray) -> tuple[np.ndarray, np.ndarray | None]:
    """K, which must be symmetric and positive semidefinite, and its `features`.

    They are given only where they save time: for many points, and under a quarter as many features.
    """
    given = _called(kernel, X, X)
    K = given.astype(float, copy=False)
    symmetric = K if np.array_equal(K, K.T) else K / 2 + K.T / 2
    found = None
    if len(K) > _EIGENVALUES and features(symmetric[::3, ::3]).shape[1] < len(K) / 4:
        found = features(symmetric)
    for size, fault in _faults(kernel, X, K, symmetric, found):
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
    is_thin = found is not None and found.shape[1] < len(K) / 4
    return symmetric, found if is_thin else None


def _faults(
    kernel: Kernel, X: np.ndarray, K: np.ndarray, symmetric: np.ndarray, found: np.ndarray | None
) -> Iterator[tuple[float, str]]:
    """How far K is from each property of a kernel, and what to say if that is too far."""
    if symmetric is not K:
        i, j = np.unravel_index(abs(K - K.T).argmax(), K.shape)
        asymmetric = (
            f"The kernel is not symmetric: it gives {K[i, j]:.10g} for rows {i} and {j}, but "
            f"{K[j, i]:.10g} for rows {j} and {i}. A dot product is the same either way round."
        )
        yield abs(K[i, j] - K[j, i]), asymmetric

    for size in _sizes_to_check(symmetric, found):
        least = np.linalg.eigvalsh(symmetric[:size, :size])[0]
        points = "these" if size == len(K) else f"the first {size:,}"
        indefinite = (
            f"The kernel is not positive semidefinite: on {points} points its matrix has the "
            f"eigenvalue {number(least)}. So it is no dot product, and the dual is not concave."
        )
        yield -least, indefinite

    # Predictions use other pairs of tables, and only those show a function that ignores B.
    change = abs(values(kernel, X[-1:], X) - K[-1:]).max()
    yield change, f"The kernel's value for two rows depends on the other rows. {_CALL}"


def _sizes_to_check(K: np.ndarray, found: np.ndarray | None) -> list[int]:
    """Many points need no eigenvalues if K has a factor. If it has none, a few may tell why."""
    if len(K) <= _EIGENVALUES:
        return [len(K)]
    if found is None:
        shifted = K.copy()
        np.fill_diagonal(shifted, K.diagonal() + MARGIN * K.max())
        has_factor = scipy.linalg.lapack.dpotrf(shifted.T, lower=True, overwrite_a=True)[1] == 0
    else:
        probes = np.random.default_rng(0).normal(size=(len(K), 16))
        misses = np.linalg.norm(K @ probes - found @ (found.T @ probes), axis=0)
        has_factor = misses.max() <= MARGIN * K.max()
    return [] if has_factor else [_EIGENVALUES, len(K)]


def centred(K: np.ndarray) -> np.ndarray:
    """K with the mean of the features as their origin. As Σαy = 0, the dual stays the same."""
    K = K - K.mean(axis=0)
    K -= K.mean(axis=1, keepdims=True)
    return K


def cholesky(K: np.ndarray, least: float) -> tuple[np.ndarray, np.ndarray]:
    """An order of the rows, and a lower triangle L with LLᵀ = K in that order.

    L has a column for each row that is over √least from the span of those before it.
    """
    factor, order, rank, _ = scipy.linalg.lapack.dpstrf(K.T, tol=least, lower=True)
    for column in range(rank):
        factor[:column, column] = 0
    return order - 1, factor[:, :rank]


def solve(L: np.ndarray, values: np.ndarray) -> np.ndarray:
    """(LLᵀ)⁻¹ values, for a square lower triangle L."""
    half = scipy.linalg.solve_triangular(L, values, lower=True, check_finite=False)
    return scipy.linalg.solve_triangular(L, half, lower=True, trans="T", check_finite=False)


def features(K: np.ndarray) -> np.ndarray:
    """Rows whose dot products are K, with no more columns than rounding allows."""
    order, L = cholesky(K, 1e-14 * abs(K.diagonal()).max())
    return L[np.argsort(order)]


def few_features(K: np.ndarray) -> np.ndarray | None:
    """Rows whose dot products are K, if each of its eigenvalues is plainly 0 or plainly not."""
    span = None
    if len(K) > _EIGENVALUES:
        found = features(K)
        if found.shape[1] > 2 * _EIGENVALUES:
            return None
        span = np.linalg.qr(np.column_stack([found, np.ones(len(K))]))[0]
    sizes, _ = _eigenvectors(K, span)
    plain = sizes > 1e-7 * sizes[-1]
    nearly_constant = 0 < np.ptp(K) < 1e-5 * K.max()  # as for RBF, when rounding hides its tail
    if nearly_constant or (abs(sizes[~plain]) > 30 * EPSILON * sizes[-1]).any():
        return None
    # Measured from their mean, as rounding would tilt a constant feature into a way to separate.
    spreads, axes = _eigenvectors(centred(K), span)
    plain = spreads > 100 * EPSILON * sizes[-1]
    return axes[:, plain] * np.sqrt(spreads[plain]) if plain.any() else np.zeros((len(K), 1))


def _eigenvectors(K: np.ndarray, span: np.ndarray | None) -> tuple[np.ndarray, np.ndarray]:
    """`eigh`, which is quicker if orthonormal columns are known to span K's."""
    if span is None:
        return np.linalg.eigh(K)
    sizes, axes = np.linalg.eigh(span.T @ K @ span)
    return sizes, span @ axes
