"""`Conventions`: what a package that builds on labs tells them about its own subject."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from numpy.typing import ArrayLike

LineStyle = Mapping[str, Any]  # keywords for Line2D
LegendEntry = tuple[LineStyle, str]


@dataclass(frozen=True)
class Conventions:
    # The module in which "Copy as Python" finds the names Lab and Points.
    module: str = "svmviz_labs.lab"
    # What to draw with instead, when there are too many points for a lab.
    still_plot: str = "matplotlib"
    # The gids of the lines that Pin keeps, each with its style. The legend shows the first.
    pinned: Mapping[str, LineStyle] = field(default_factory=dict)
    pin_button: str = "Pin these lines"
    pin_legend: str = "pinned"
    # A float or a vector, as readouts and tables show it.
    number: Callable[[ArrayLike], str] = str
    # The name of a layer or a keyword, as the reader knows it.
    label: Callable[[str], str] = str
    # Raises ValueError for points and labels that do not belong together.
    check_labels: Callable[[Any, Any], None] = lambda points, labels: None

    @property
    def pinned_entry(self) -> LegendEntry:
        return next(iter(self.pinned.values())), self.pin_legend
