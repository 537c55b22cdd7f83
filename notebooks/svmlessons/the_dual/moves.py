"""What the text of notebook 07 asks the reader to do in each lab, for the web book."""

from svmlessons.kit.moves import RESET, Drag, Set, Shows, Solved, between

wall = [
    Set("alpha"),
    Drag("wall", to=(-1, 5.5), among=between((-2, 5.5), (3, 5.5), 11)),
    Shows("wall's push = 0"),
]

gap = [
    Set("alpha", "0.5"),
    Shows("P = 0.5", "D = 0.5"),
    Set("C", "0.25"),
    Set("alpha", "0.25"),
    Shows("P = 0.375", "D = 0.375"),
    Set("alpha", stops=19),
    Set("C"),
    Set("alpha", "0.2"),
    Set("C", "0.2"),
    Solved(),
]

kkt = [Set("nudge_alpha"), RESET, Set("nudge_b", stops=21), Set("nudge_slack")]

gram = [Drag("entry"), RESET, Set("turn", stops=25), Set("shift")]
