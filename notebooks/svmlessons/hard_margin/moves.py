"""What the text of notebook 03 asks the reader to do in each lab, for the web book."""

from svmlessons.kit.moves import Choose, Drag, Press, Set, Shows, Solved, between, lattice

rescale = [Set("k", "2"), Set("k", "0.5")]

shrink_w = [
    Drag("w", among=lattice((0.5, 0), (2.5, 1.5), 0.25)),
    Set("b", stops=8),
    Drag("w"),
    Press("Solve"),
    Shows("w = (1, 0.5)", "b = −0.5"),
]

penguins = [Shows("margin = 0.381")]

_PLACES = [*lattice((-1, -2), (3, 2), 0.5), *between((0, 0), (3, 0), 13), (1.25, 1.25)]

squeeze = [
    Drag("X", 0, to=(2, 0), among=_PLACES),
    Choose("Close"),
    Shows("pair = 1.12", "margin = 0.25"),
    Drag("X", 0, to=(1.25, 1.25), among=_PLACES),
    Solved(),
]
