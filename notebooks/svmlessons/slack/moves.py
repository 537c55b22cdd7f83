"""What the text of notebook 04 asks the reader to do in each lab, for the web book."""

from svmlessons.kit.moves import Choose, Drag, Set, Shows, Solved, between, lattice

_ACROSS_THE_BAND = [*between((-2, 0.5), (6, 0.5), 33), *lattice((-2, -1.5), (6, 2.5), 1)]

one_point = [
    Drag("x", to=(6, 0.5), among=_ACROSS_THE_BAND),
    Drag("x", to=(4, 0.5)),
    Shows("slack ξ = 0"),
    Drag("x", to=(2, 0.5)),
    Shows("slack ξ = 1"),
]

# Each square has a way from an upright line, through the solver's, to a level one.
beat_the_solver = [
    Drag("grips", 0, among=[(0.5, 2), *between((-0.5, 2), (-2, 0.8), 4), (-2, 0.4), (-2, 0)]),
    Drag("grips", 1, among=[(-0.5, -2), *between((0.5, -2), (2, -1.3), 4), (2, -0.9), (2, -0.5)]),
    Set("reach", stops=10),
    Set("reveal", "on"),
    Drag("grips", 0, to=(-2, 0.8)),
    Drag("grips", 1, to=(2, -1.3)),
    Set("reach", "0.75"),
    Solved(),
]

outlier = [
    Drag("X", 24),
    Set("fresh", "on"),
    Set("C", "100", stops=5),
    Choose("Far from home"),
    Set("fresh", "on"),
    Shows("hard 5.0%, soft 1.3%"),
    Set("C"),
]

penguins = [Set("hard", "off"), Shows("with slack = 12", "errors = 4")]
