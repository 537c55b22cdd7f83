"""`Scene`: everything that a lab's picture depends on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any

import numpy as np

State = Mapping[str, Any]  # the value of each keyword, or of those that are to change
Limits = tuple[tuple[float, float], tuple[float, float]]
PinnedLines = tuple[tuple[int, str, np.ndarray], ...]  # each line's panel, gid and points


@dataclass(frozen=True)
class Scene:
    state: State
    # The fixed limits of the panels with handles, or a dragged point would run from the pointer.
    fixed_limits: dict[int, Limits] = field(default_factory=dict)
    hidden: bool = False
    table: bool = False
    pinned: PinnedLines = ()
    # The preset that was chosen last, and the state that it gave.
    preset: tuple[str, State] = ("", MappingProxyType({}))
    step: int = 0  # the step of the tour that was shown last, from 1
    narrow: bool = False  # the page is too narrow for the picture at its usual size
