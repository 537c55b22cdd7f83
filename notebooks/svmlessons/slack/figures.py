"""The still figures of notebook 04."""

import numpy as np

from svmlessons.kit import draw, number, panels, style, symbols
from svmlessons.kit.lifting import lifted, ring, round_boundary, thumbnails
from svmviz import NotSeparableError, datasets, hard_margin, plot, soft_margin


def contact() -> None:
    """One negative point walks up to the segment between two positive ones."""
    axes = panels.still(3, (8, 3.3), layout="constrained", sharey=True)
    for ax, gap in zip(axes, (1, 0.25, 0), strict=True):
        X, y = np.array([(2 - gap, 0), (2, 1), (2, -1)]), [-1, 1, 1]
        panels.plane(ax, (0.2, 3.2), (-1.5, 1.5), xticks=[1, 2, 3], yticks=[-1, 0, 1])
        try:
            fit = hard_margin(X, y)
        except NotSeparableError as error:
            plot(None, ax, X=X, y=y, legend=False, title="gap 0: infeasible")
            draw.mark(ax, X[error.weights > 0], "conflict")
        else:
            title = symbols(f"gap {number(gap)}: ‖w‖ = {number(1 / fit.margin)}")
            plot(fit, ax, layers=["boundary", "margin"], legend=False, title=title)
        ax.label_outer()
    draw.legend(axes[0], [*style.CLASSES, "boundary", "conflict"], below=True)


def remedies() -> None:
    """Overlap, a ring and a noisy ring, each with the remedy that suits it."""
    clouds = datasets.blobs(50, gap=2.5, seed=3)
    clean = ring()
    noisy = ring(noisy=True)
    axes = thumbnails({"relax": clouds, "transform": clean, "both": noisy})
    draw.boundary(axes[0], soft_margin(*clouds, 1).line)
    round_boundary(axes[1], hard_margin(lifted(clean[0]), clean[1]).line)
    round_boundary(axes[2], soft_margin(lifted(noisy[0]), noisy[1], 1).line)
