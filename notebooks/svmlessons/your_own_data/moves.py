"""What the text of notebook 09 asks the reader to do in each lab, for the web book."""

from svmlessons.kit.moves import RESET, Set, Shows, Solved

units = [
    Shows("errors = 3"),
    Set("mass", "kg"),
    Set("length", "m"),
    Shows("errors = 51"),
    Set("standardise", "on"),
    Set("mass"),
    Set("length"),
]

folds = [
    Set("fold", "5"),
    Set("C", "1000"),
    Shows("164) = 3"),
    Set("C"),
    Set("curve", "on"),
    RESET,
    Set("C", "1"),
    Set("curve", "on"),
    Shows(" = 4"),
    Solved(),
]

flat_slice = [
    Shows("true training errors = 3"),
    Set("pair", "bill depth and body mass"),
    Shows("slice = 57"),
]
