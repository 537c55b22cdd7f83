"""What the text of notebook 13 asks the reader to do in each lab, for the web book."""

from svmlessons.kit.moves import Drag, Set, Shows

weights = [Set("reveal", "on"), Shows("27 of 178"), Set("mix", "1")]

votes = [Drag("probe"), Set("scheme", "one against the rest"), Drag("probe")]

grid = [
    Drag("cell", to=(0, 4)),
    Drag("cell", to=(6, 4)),
    Set("whole", "on"),
    Drag("cell", to=(3, 2)),
    Shows("γ = 0.1", "C = 10", "CV errors = 15"),
]

rare = [
    Shows("missed = 87", "accuracy = 90.3%"),
    Set("weight", "9"),
    Shows("missed = 12", "false alarms = 59"),
]
