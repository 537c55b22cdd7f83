"""What the text of notebook 01 asks the reader to do in each lab, for the web book."""

from svmlessons.kit.moves import RESET, Choose, Drag, Press, Set, Shows, Solved, between, lattice
from svmlessons.which_line.data import ISLANDS

_ROUND_THE_ORIGIN = [(x, y) for x, y in lattice((-2, -2), (2, 2), 1) if abs(x) + abs(y) in (2, 3)]

score = [
    Set("sides", "on"),
    Drag("probe", among=between((-3, 2), (2, 2), 6)),
    Set("b", stops=7),
    Drag("w", among=_ROUND_THE_ORIGIN),
]

by_hand = [
    Drag("grips", 0, among=between((0.8, 5.2), (3.4, 5.2), 14)),
    Drag("grips", 1, among=between((5.2, 1), (7.6, 1), 13)),
    Set("reveal", "its margin"),
    Drag("grips", 0, to=(1.6, 5.2)),
    Drag("grips", 1, to=(6.2, 1)),
    Shows("solver's margin = 1.12"),
    Solved(),
    Press("Midway between the means"),
    Shows("15%"),
]

resample = [
    Drag("grips", 0, among=between((-2.25, 2.2), (1.5, 2.2), 6)),
    Drag("grips", 1, among=between((-1.7, -2.2), (2.05, -2.2), 6)),
    Set("new", "1000", stops=6),
    RESET,
    Set("new", "1000"),
    Shows("errors of your line = 27", "perceptron = 61"),
    Set("training", stops=50),
    RESET,
    Set("training"),
    Set("overlay"),
]

_ONE_MORE = {"X": [*ISLANDS[0], (2, 6)], "y": [*ISLANDS[1], -1]}

hulls = [
    Drag("X", 3, among=lattice((2, 0), (8, 5), 0.5)),
    Choose("Add a point", _ONE_MORE),
    Drag("X", 10, to=(7, 2), among=lattice((1, 0), (9, 6), 1)),
    Solved(),
]
