"""What the text of notebook 06 asks the reader to do in each lab, for the web book."""

from svmlessons.kit.moves import Choose, Press, Set, Shows

trade_off = [Set("C")]

path = [
    *[Press("Next event")] * 6,
    Shows("C = 5", "Σξ = 0"),
    Choose("Overlap"),
    *[Press("Next event")] * 4,
    Shows("Σξ = 2.25"),
]

validation = [
    Set("C", stops=61),
    Set("validate", "on"),
    Set("C", "100"),
    Shows("validation errors = 18"),
    Set("C", "1"),
    Shows("validation errors = 5"),
    Set("C", "0.001"),
]

counts = [
    Shows("errors = 1"),
    Set("C", "100"),
    Shows("errors = 3"),
    Choose("Ten points"),
    Set("C", "0.501"),
    Shows("vectors = 6"),
    Set("C", "1"),
    Shows("vectors = 7"),
    Choose("Few against many"),
    Set("C", "0.01"),
    Choose("XOR"),
    Set("C"),
]
