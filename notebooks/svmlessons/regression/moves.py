"""What the text of notebook 14 asks the reader to do in each lab, for the web book."""

from svmlessons.kit.moves import RESET, Drag, Set, Shows, between

by_hand = [
    Drag("grips", 0, among=between((1, 0.7), (1, 3.4), 10)),
    Drag("grips", 1, among=between((9, 2.8), (9, 6), 9)),
    Set("epsilon", "1", stops=4),
    Drag("grips", 0, to=(1, 1.3)),
    Drag("grips", 1, to=(9, 4.8)),
    Shows("total loss = 0"),
]

holders = [Drag("points", 3, among=between((3.5, 0.1), (3.5, 6.9), 69))]

curve = [
    Set("gamma"),
    Set("epsilon", "0.05", stops=7),
    RESET,
    Set("gamma", "0.251"),
    Shows("9 of 24"),
    Set("epsilon", "0.05"),
    Shows("24 of 24"),
]
