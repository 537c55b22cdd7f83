"""A picture in the making: the rows that are drawn, and what its legend and its note will say."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from svmviz.plots import crowd, style
from svmviz.plots import layers as draw


@dataclass
class Picture:
    ax: Axes
    data: Any  # has X, y, classes and features
    rows: np.ndarray
    shrink: float
    in_plane: bool  # whether points are drawn where they are, and not by their scores
    entries: list[style.Entry] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def thin_out(self, *wanted: tuple[str, np.ndarray]) -> None:
        """Choose the rows to draw of a crowd. The note names the groups that are drawn whole."""
        y = self.data.y
        if len(y) > crowd.MOST_DRAWN:
            rare = 1 if y.sum() < 0 else -1
            groups = [wanted[0], (f"all of class {signed(rare)}", y == rare), *wanted[1:]]
            rows = self.rows = crowd.sample(len(y), [mask for _, mask in groups])
            whole = [name for name, mask in groups if name and 0 < mask[rows].sum() == mask.sum()]
            among = f", with {' and '.join(whole)}" if whole else ""
            self.notes.append(f"{len(rows):,} of the {len(y):,} points are drawn{among}.")

    def count_undrawn(self, wrong: np.ndarray) -> None:
        """Say so if the sample has only some of the errors."""
        drawn = wrong[self.rows].sum()
        if drawn < wrong.sum():
            self.notes.append(f"{drawn:,} of the {wrong.sum():,} errors are among them.")

    def points(self, P: np.ndarray) -> None:
        ax, data = self.ax, self.data
        draw.dots(ax, P, data.y[self.rows], self.shrink)
        if len(P) == len(data.y) and not draw.repeats(ax, P):  # a count in a sample would be untrue
            self.notes.append("Some points lie exactly on top of others.")
        is_number_line = self.in_plane and data.X.shape[1] == 1
        if is_number_line and len(P) > crowd.CROWD and np.ptp(data.X):
            draw.histogram(ax, data.X[:, 0], data.y)
            self.notes.append("The bars show how each class is spread.")

    def single_out(self, P: np.ndarray, chosen: np.ndarray, name: str) -> None:
        look = crowd.faded(name, int(chosen.sum()), len(P), self.shrink)
        draw.mark(self.ax, P[chosen], name, **look)


def signed(sign: int) -> str:
    return "+1" if sign > 0 else "−1"
