"""How the solver, the path and the file reader scale. Prints a Markdown table.

Times are medians of the process's CPU time, after a warm-up. Peak memory is the rise in resident
memory during one call in a fresh process, sampled every millisecond, so it includes Clarabel's.
Name sections to run only those: `python benchmarks/scale.py wide kernel`.
"""

import io
import multiprocessing
import statistics
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise

import numpy as np
import pandas as pd
import psutil

from svmviz.datasets import blobs
from svmviz.kernels import polynomial, rbf
from svmviz.svm import breakpoints, hard_margin, soft_margin
from svmviz_tables.selection import choose
from svmviz_tables.table import read_table

SIZES = (2_000, 20_000, 200_000)
Row = tuple[str, str, str, bool]  # what, measured, target, met


def seconds(call: Callable[[], object], repeats: int = 3) -> float:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        call()
        times.append(time.process_time() - start)
    return statistics.median(times)


def overlapping(n: int) -> tuple[np.ndarray, np.ndarray]:
    """Two unit Gaussians, 2 apart. Not rounded, since duplicates would make the solve cheaper."""
    y = np.resize([-1, 1], n)
    return np.random.default_rng(0).normal(size=(n, 2)) + np.outer(y, [0.8, 0.6]), y


def no_line(n: int) -> tuple[np.ndarray, np.ndarray]:
    """A minority scattered among the majority, for which w = 0."""
    return np.random.default_rng(0).normal(size=(n, 2)), np.resize([-1, -1, -1, 1], n)


def peak_megabytes(call: Callable[..., object], warm_up: tuple, arguments: tuple) -> float:
    call(*warm_up)
    process, done = psutil.Process(), threading.Event()
    samples = [process.memory_info().rss]

    def watch() -> None:
        while not done.wait(0.001):
            samples.append(process.memory_info().rss)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        call(*arguments)
    finally:
        done.set()
        watcher.join()
    return (max(samples) - samples[0]) / 1e6


def against_svc() -> Iterator[Row]:
    from sklearn.svm import SVC  # imported late, to keep it out of the memory probes

    X, y = overlapping(20_000)
    ours = seconds(partial(soft_margin, X, y, 1))
    theirs = seconds(partial(SVC(kernel="linear", C=1).fit, X, y))
    measured = f"{ours:.2f} s against {theirs:.2f} s: {theirs / ours:.1f}× faster"
    yield "20,000 points against `SVC`", measured, "≥ 5× faster", theirs >= 5 * ours


def clouds(n: int, d: int) -> tuple[np.ndarray, np.ndarray]:
    """Two unit Gaussians, 2 apart, in d dimensions."""
    y = np.resize([-1, 1], n)
    return np.random.default_rng(0).normal(size=(n, d)) + y[:, None] / d**0.5, y


def pixels(n: int) -> tuple[np.ndarray, np.ndarray]:
    """Like MNIST: 3s and 8s, enlarged, shifted and noisy, from 0 to 255. Some labels are wrong."""
    from scipy.ndimage import zoom
    from sklearn.datasets import load_digits

    digits, random = load_digits(), np.random.default_rng(0)
    chosen = random.choice(np.flatnonzero(np.isin(digits.target, [3, 8])), n)
    images = np.zeros((n, 28, 28))
    for image, small in zip(images, digits.images[chosen], strict=True):
        ink = 16 * zoom(small, 2.5, order=1)
        ink[ink > 30] += random.normal(0, 20, np.sum(ink > 30))
        top, left = random.integers(2, 7, 2)
        image[top : top + 20, left : left + 20] = ink
    y = np.where(digits.target[chosen] == 3, 1, -1)
    y[random.random(n) < 0.1] *= -1
    return images.reshape(n, -1).clip(0, 255).round(), y


def time_and_memory(
    call: Callable[..., object], X: np.ndarray, y: np.ndarray
) -> tuple[float, float]:
    """One call in this process, after a small one: its seconds and its megabytes."""
    times = []

    def timed(*data: np.ndarray) -> None:
        times.append(seconds(partial(call, *data), 1))

    peak = peak_megabytes(timed, (X[:20], y[:20]), (X, y))
    return times[-1], peak


def beside_svc(name: str, data: tuple, most_seconds: float, ours: dict, theirs: dict) -> Row:
    """One fit by each, in a process of its own."""
    from sklearn.svm import SVC

    fresh = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, mp_context=fresh, max_tasks_per_child=1) as pool:
        taken, peak = pool.submit(time_and_memory, partial(soft_margin, **ours), *data).result()
        svc_taken, svc_peak = pool.submit(time_and_memory, SVC(**theirs).fit, *data).result()
    measured = f"{taken:.1f} s, {peak:.0f} MB; `SVC` {svc_taken:.2f} s, {svc_peak:.0f} MB"
    return name, measured, f"< {most_seconds} s, 1.5 GB", taken < most_seconds and peak < 1500


def wide() -> Iterator[Row]:
    for n, most_seconds in ((500, 2), (2_000, 20)):
        X, y = pixels(n)
        for kind, data in (("Gaussian", clouds(n, 784)), ("pixels / 255", (X / 255, y))):
            name = f"{n:,} by 784, {kind}, C = 1"
            yield beside_svc(name, data, most_seconds, {"C": 1}, {"C": 1, "kernel": "linear"})


def kernel() -> Iterator[Row]:
    cubic = {"kernel": "poly", "degree": 3, "gamma": 1, "coef0": 1}
    for d, C, ours, theirs in (
        (2, 1, rbf(1), {"gamma": 1}),
        (20, 10, rbf(0.3), {"gamma": 0.3}),  # nearly every point is a free support vector
        (2, 1000, rbf(100), {"gamma": 100}),  # half are, and K is nearly singular among them
        (10, 0.01, polynomial(3), cubic),
    ):
        name = f"5,000 by {d}, {ours.caption}, C = {C}"
        yield beside_svc(name, clouds(5_000, d), 20, {"C": C, "kernel": ours}, {"C": C, **theirs})


def tenfold(
    name: str, call: Callable[..., object], make: Callable[[int], tuple], sizes: tuple
) -> Iterator[Row]:
    inputs = [make(n) for n in sizes]
    call(*make(50))
    times = [seconds(partial(call, *arguments)) for arguments in inputs]
    fresh = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, mp_context=fresh, max_tasks_per_child=1) as pool:
        peaks = [pool.submit(peak_megabytes, call, make(50), each).result() for each in inputs]
    for what, values, unit in (("time", times, "s"), ("peak memory", peaks, "MB")):
        worst = max(large / max(little, 1e-9) for little, large in pairwise(values))
        yield (
            f"{name}: {what} at " + " / ".join(f"{n:,}" for n in sizes) + " rows",
            " / ".join(f"{value:.3g}" for value in values) + f" {unit}: {worst:.1f}× at most",
            "≤ 15× for 10× the rows",
            worst <= 15,
        )


def growth() -> Iterator[Row]:
    for name, make in (("Overlapping classes", overlapping), ("w = 0", no_line)):
        if soft_margin(*make(SIZES[0]), 1).w.any() == (make is no_line):
            raise RuntimeError(f"The data for {name!r} are not of that kind.")
        yield from tenfold(name, partial(soft_margin, C=1), make, SIZES)


def saved_table(kind: str, n: int) -> tuple[bytes]:
    """A file of nine features and a label."""
    table = pd.DataFrame(np.random.default_rng(0).normal(50, 20, (n, 9)).round(5)).add_prefix("f")
    table["kind"], file = np.resize(["a", "b"], n), io.BytesIO()
    (table.to_csv if kind == "CSV" else table.to_excel)(file, index=False)
    return (file.getvalue(),)


def read(content: bytes) -> object:
    return choose(read_table(content))


def reader() -> Iterator[Row]:
    for kind, sizes in (("CSV", (9_000, 90_000)), ("xlsx", (2_000, 20_000))):
        yield from tenfold(f"Reading {kind}, 10 columns", read, partial(saved_table, kind), sizes)


def breast_cancer() -> Iterator[Row]:
    from sklearn.datasets import load_breast_cancer

    X, y = load_breast_cancer(return_X_y=True)
    for name, call in (("hard", hard_margin), ("soft", partial(soft_margin, C=1))):
        taken = seconds(partial(call, X, y))
        yield f"Raw breast cancer, 569 by 30, {name}", f"{taken:.2f} s", "≤ 1 s", taken <= 1


def path() -> Iterator[Row]:
    X, y = blobs(200)
    kinks = len(breakpoints(X, y))
    cost = seconds(partial(breakpoints, X, y), 5) / seconds(partial(soft_margin, X, y, 1), 51)
    yield f"The path on 200 points ({kinks} kinks)", f"{cost:.0f} solves", "< 50 solves", cost < 50


def main() -> None:
    print("| What | Measured | Target | Result |\n|---|---|---|---|")
    sections = against_svc, growth, wide, kernel, breast_cancer, path, reader
    by_name = {section.__name__: section for section in sections}
    for name in sys.argv[1:] or by_name:
        for what, measured, target, met in by_name[name]():
            print(f"| {what} | {measured} | {target} | {'met' if met else 'missed'} |", flush=True)


if __name__ == "__main__":
    main()
