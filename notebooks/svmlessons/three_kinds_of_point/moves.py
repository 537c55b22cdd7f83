"""What the text of notebook 08 asks the reader to do in each lab, for the web book."""

from svmlessons.kit.moves import RESET, Choose, Drag, Press, Set, Shows, Solved, between, lattice

journey = [
    Drag("traveller", to=(0, 0), among=between((-2, 0), (5.5, 0), 76)),
    Shows("x₁ = 0", "y·f = 1"),
    Drag("traveller", to=(2, 0)),
    Shows("x₁ = 2", "y·f = 1"),
    Drag("traveller"),
]

roles = [
    Drag("X", 0, among=lattice((-3, -2.4), (3, 2.6), 1)),
    Drag("probe", among=lattice((-2, -1.5), (2, 1.5), 2)),
    RESET,
    Set("C", "0.01"),
    Shows("non-SV = 0", "free = 0"),
    RESET,
    Drag("X", 0, to=(0, -0.4)),
    Solved(),
]

_BOTH = [Press("Delete non-SVs"), Press("Delete bounded"), Press("Put all back")]

prune = [
    *_BOTH,
    Drag("X", 5, among=lattice((-2.4, -1.8), (2.6, 2.2), 1)),
    *_BOTH,
    RESET,
    Set("C"),
    *_BOTH,
    Choose("Three in a row"),
    Shows("w = (0.2, 0)", "b = [0.2, 0.8]"),
    Press("Delete non-SVs"),
    Shows("new b = [−0.8, 0.8]"),
]

touch = [Drag("X", 2, to=(1, 2)), Shows("α = 0"), Choose("Square"), Set("share")]
