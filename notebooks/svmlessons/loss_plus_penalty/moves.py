"""What the text of notebook 05 asks the reader to do in each lab, for the web book."""

import numpy as np

from svmlessons.kit.moves import RESET, Choose, Drag, Place, Set, Shows, Solved, between
from svmlessons.loss_plus_penalty.frozen import placed


def _at(row: int, *margins: float) -> list[Place]:
    """The places at which this point has these functional margins."""
    return [tuple(placed([margin] * 6)[row].tolist()) for margin in margins]


wall = [
    Drag("X", 3, to=_at(3, 0.75)[0], among=_at(3, *np.arange(-1.5, 2.1, 0.125))),
    Shows("0–1 loss = 0"),
    Drag("X", 3),
    Set("whole"),
]

hinge = [
    Drag("X", 3, to=_at(3, 0.5)[0], among=_at(3, *np.arange(-1, 2.1, 0.25))),
    Shows("total hinge loss = 0.5"),
    Drag("X", 3),
    Set("C", "100", stops=7),
    Choose("Two slight errors"),
    Shows("total hinge loss = 2.6"),
    Choose("One bad error"),
    Shows("total hinge loss = 3.5"),
    Set("C", "100"),
    RESET,
    Drag("X", 3),
    Drag("X", 1, among=_at(1, 1.5, 0.75, 0.25, -0.25)),
    Drag("X", 4, among=_at(4, 1.5, 0.75, 0.25, -0.25)),
    *(Drag("X", row, to=_at(row, 0.25)[0]) for row in (3, 1, 4)),
    Solved(),
]

push_slack = [
    Drag("slack_0", among=between((-0.5, 3), (-0.5, 1.5), 4)),
    Drag("slack_1", among=between((0.5, 3), (0.5, 0.5), 6)),
    Drag("slack_2", among=between((2, 3), (2, 0), 7)),
    Set("floors", "on"),
    Drag("slack_0", to=(-0.5, 1.5)),
    Drag("slack_1", to=(0.5, 0.5)),
    Drag("slack_2", to=(2, 0)),
    Shows("ξ = (1.5, 0.5, 0)"),
    Set("flat", "off"),
    Drag("slack_2", to=(2, -1), among=between((2, 3), (2, -1), 9)),
    Shows("ξ = (1.5, 0.5, −1)"),
]

two_forms = [
    Set("lam"),
    Set("rule", "1/(2λ)"),
    Set("lam"),
    RESET,
    Set("rule", "1/(2λ)"),
    Drag("X", 16),
]
