"""The time from Run All to the first picture that can be moved, and the kernel's memory then."""

import time

import numpy as np
import psutil

from benchmarks.latency import BLOBS, COMMON, RUNS, USUAL
from tests.browser.driver import Jupyter, chromium

POINTS = """import numpy as np
y = np.repeat([-1, 1], 30)
X = np.random.default_rng(0).normal(size=(60, 2)) + y[:, None]"""
LAB = ".svmviz-figure > svg"


def _start(notebook, picture):
    with notebook:
        start = time.perf_counter()
        notebook.page.evaluate("() => void jupyterapp.commands.execute('notebook:run-all-cells')")
        notebook.wait("picture => document.querySelector(picture)", picture)
        seconds = time.perf_counter() - start
        kernel = psutil.Process(int(notebook.python("import os; print(os.getpid())")))
        return seconds, kernel.memory_info().rss / 1e6


def main(runs=RUNS):
    rows = {
        "`interact`, `SVC` and a new figure": ([POINTS + COMMON, USUAL], ".widget-output img"),
        "`explore`": ([BLOBS, "svmviz.explore(X, y)"], LAB),
    }
    print("| Notebook | First picture after | Kernel's memory |\n|---|---|---|")
    with chromium() as browser, Jupyter(browser) as jupyter:
        for name, (cells, picture) in rows.items():
            results = [_start(jupyter.new(cells), picture) for _ in range(runs)]
            seconds, megabytes = np.median(results, axis=0)
            print(f"| {name} | {seconds:.1f} s | {megabytes:.0f} MB |")


if __name__ == "__main__":
    main()
