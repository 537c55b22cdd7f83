"""What the text of notebook 02 asks the reader to do in each lab, for the web book."""

from svmlessons.kit.moves import RESET, Drag, Set, Shows, Solved, between, lattice

_ON_THE_LINE = between((-2, 3), (6, -1), 9)

normal = [Drag("u", among=_ON_THE_LINE), Drag("v", among=_ON_THE_LINE), Shows("w·(v − u) = 0")]

projection = [
    Set("step", "1"),
    Set("step", "5"),
    Shows("‖r‖ = 3.6"),
    Drag("x", among=lattice((-2, -2), (6, 6), 1)),
]

nearest = [
    Set("angle", "45", stops=73),
    RESET,
    Drag("X", 2, to=(1, 1), among=lattice((-3, -3), (3, 3), 1)),
    Solved(),
]

max_min = [Set("angle", "45", stops=131), Shows("margin = 1.414")]
