"""What the text of notebook 00 asks the reader to do in each lab, for the web book."""

from svmlessons.kit.moves import RESET, Drag, Place, Shows, Solved, between, lattice


def _down(x: float, *heights: float) -> list[Place]:
    return [(x, height) for height in heights]


# The band's edge is at a depth of 18.8 for the first penguin, and of 17.2 for the second.
_FIRST = [*between((46, 21), (46, 19.5), 4), *between((46, 19), (46, 16.6), 13)]
_FIRST += between((46, 16), (46, 13), 7)
_SECOND = _down(42.3, 20, 19, 18, 17.4, 17, 16.7, 16.4, 16, 15.5, 14.5, 13.5)

penguins = [
    Shows("rings = 2"),
    Drag("X", 18, among=_FIRST),
    Drag("X", 48, among=_SECOND),
    RESET,
    Drag("X", 18, to=(46, 15)),
    Drag("X", 48, to=(42.3, 14.5)),
    Shows("errors = 3"),
    Solved(),
]

dot_product = [
    Drag("v", among=lattice((-4, -3), (4, 3), 1)),
    Drag("u", among=[(3, 3), (0, 3), (-3, 2), (-4, 0), (0, -3), (3, -2), (2, 0)]),
]
