"""What the text of notebook 12 asks the reader to do in each lab, for the web book."""

from svmlessons.kit.moves import Drag, Press, Set, Shows, between

_ON_THE_HINGE = [*between((-1, 2), (1, 0), 5), *between((1.5, 0), (3, 0), 4)]

subgradient = [
    Set("slope"),
    Drag("place", among=_ON_THE_HINGE),
    Drag("place", to=(1, 0)),
    Set("slope"),
]

pegasos = [
    Press("Next step"),
    Shows("J = 2.73"),
    *[Press("Next step")] * 3,
    Set("step", "500"),
    Shows("J = 0.414"),
]

smo = [Shows("gap = 6"), *[Press("Next step")] * 12, Shows("gap = 0.00183")]

losses = [Set("steps", "10000"), Shows("hinge = 1.44", "logistic = 8.43")]
