"""What the text of notebook 11 asks the reader to do in each lab, for the web book."""

from svmlessons.kit.moves import Choose, Drag, Set, Shows, between

polynomial = [
    Set("degree", "3"),
    Shows("errors = 0"),
    Choose("A ring"),
    Set("degree"),
    Choose("Four corners"),
    Set("degree"),
]

bumps = [Set("total", "on"), Shows("vectors = 4"), Set("gamma", "31.6"), Shows("vectors = 9")]

islands = [
    Set("gamma", "100"),
    Set("validate", "on"),
    Shows("training errors = 0%", "validation errors = 33.2%"),
    Set("gamma", "1"),
    Shows("validation errors = 7%"),
    Set("C", "1"),
    Set("C", "1000"),
]

_ALONG_THE_LINE = between((-2.4,), (2.4,), 13)

similarity = [
    Set("similarity", "1 if near, else 0"),
    Drag("X", 0, among=_ALONG_THE_LINE),
    Drag("X", 2, among=_ALONG_THE_LINE),
    Drag("X", 0, to=(-0.8,)),
    Drag("X", 2, to=(0.8,)),
    Shows("least eigenvalue = −0.414"),
]
