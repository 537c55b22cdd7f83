"""The lab that shows what each part of a question asks."""

from typing import NamedTuple


class Lab(NamedTuple):
    notebook: str
    name: str  # as in the book's labs/ folder
    section: str

    @property
    def page(self) -> str:
        return f"labs/{self.notebook[:2]}-{self.name}.html"


_SCORE = Lab("01_which_line", "score", "How a line classifies")
_BAND = Lab("01_which_line", "by-hand", "The widest band")
_PROJECTION = Lab("02_distance_and_margin", "projection", "From a point to the line")
_NEAREST = Lab("02_distance_and_margin", "nearest", "The margin, as a formula")
_RESCALE = Lab("03_hard_margin", "rescale", "Scaling $w$ and $b$")
_SHORT_W = Lab("03_hard_margin", "shrink-w", "The $w$-plane")
_SLACK = Lab("04_slack", "one-point", "Slack")
_OBJECTIVE = Lab("04_slack", "beat-the-solver", "The soft margin")
_TWO_FORMS = Lab("05_loss_plus_penalty", "two-forms", r"$C$ and $\lambda$")
_KKT = Lab("07_the_dual", "kkt", "The KKT conditions")
_JOURNEY = Lab("08_three_kinds_of_point", "journey", "Three kinds of multiplier")
_ROLES = Lab("08_three_kinds_of_point", "roles", "Where each kind can be")
_TOUCH = Lab("08_three_kinds_of_point", "touch", "On a margin line")
_POLYNOMIAL = Lab("11_kernels", "polynomial", "The polynomial kernel")

# For each kind of question, a lab for each of its parts in turn.
LABS = {
    "distance": (_SCORE, _PROJECTION, _PROJECTION),
    "canonical": (_NEAREST, _RESCALE, _RESCALE, _RESCALE),
    "hard margin": (_BAND, _SHORT_W, _SHORT_W, _RESCALE),
    "slack": (_SLACK, _SLACK, _OBJECTIVE, _OBJECTIVE),
    "lambda": (_TWO_FORMS,) * 3,
    "weights": (_KKT, _KKT, _ROLES),
    "categories": (_JOURNEY, _TOUCH, _ROLES),
    "kkt": (_NEAREST, _KKT, _KKT),
    "feature map": (_POLYNOMIAL,) * 3,
    "kernel prediction": (_POLYNOMIAL,) * 3,
    "valid kernel": (Lab("11_kernels", "similarity", "Which functions are kernels?"),) * 3,
    "pegasos": (Lab("12_training", "pegasos", "Pegasos"),) * 2,
    "smo": (Lab("12_training", "smo", "SMO"),) * 3,
}
