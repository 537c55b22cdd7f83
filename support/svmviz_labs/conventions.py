"""`Conventions`: what a package that builds on labs tells them about its own subject."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Conventions:
    # The module in which "Copy as Python" finds the names Lab and Points.
    module: str = "svmviz_labs.lab"
    # The gids of the lines that Pin keeps, each with its look. The legend shows the first.
    pinned: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    # A float or a vector, as readouts and tables show it.
    number: Callable[[Any], str] = str
    # The name of a layer or a keyword, as the reader knows it.
    label: Callable[[str], str] = str
    # Raises ValueError for points and labels that do not belong together.
    check_labels: Callable[[Any, Any], None] = lambda points, labels: None
