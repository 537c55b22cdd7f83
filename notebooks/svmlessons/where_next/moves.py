"""What the text of notebook 10 asks the reader to do in each lab, for the web book."""

from svmlessons.kit.moves import Choose, Drag, Set, Solved, between

parabola = [
    Set("lift", "1"),
    *(Drag("X", row, among=between((-2,), (2,), 5)) for row in range(4)),
    *(Drag("X", row, to=(place,)) for row, place in enumerate((-1, 1, -2, 0))),
    Solved(),
]

bowl = [
    Set("lift", "1"),
    Set("tilt"),
    Choose("One noisy label"),
    Set("soft", "on"),
    Set("lift"),
    Set("lift", "1"),
    Set("tilt"),
]
