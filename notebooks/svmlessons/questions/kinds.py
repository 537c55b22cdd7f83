"""The kinds of question, by name."""

from collections.abc import Callable
from contextlib import suppress
from numbers import Integral

from svmlessons.questions import costs, duals, geometry, kernels, steps
from svmlessons.questions.cases import Random, Rejected
from svmlessons.questions.question import Question

_LINEAR: dict[str, Callable[[Random], Question]] = {
    "distance": geometry.distance,
    "canonical": geometry.canonical,
    "hard margin": geometry.hard_margin,
    "slack": costs.slack,
    "lambda": costs.penalty,
    "weights": duals.weights,
    "categories": duals.categories,
    "kkt": duals.kkt,
}
_LATER: dict[str, Callable[[Random], Question]] = {
    "feature map": kernels.feature_map,
    "kernel prediction": kernels.prediction,
    "valid kernel": kernels.validity,
    "pegasos": steps.pegasos,
    "smo": steps.smo,
}
_MAKERS = _LINEAR | _LATER
# KINDS is the default sheet. It never grows, so that a seed keeps its sheet.
KINDS, LATER_KINDS, ALL_KINDS = tuple(_LINEAR), tuple(_LATER), tuple(_MAKERS)
TAUGHT_IN = {
    "distance": "02_distance_and_margin",
    "canonical": "03_hard_margin",
    "hard margin": "03_hard_margin",
    "slack": "04_slack",
    "lambda": "05_loss_plus_penalty",
    "weights": "07_the_dual",
    "categories": "08_three_kinds_of_point",
    "kkt": "07_the_dual",
    "feature map": "11_kernels",
    "kernel prediction": "11_kernels",
    "valid kernel": "11_kernels",
    "pegasos": "12_training",
    "smo": "12_training",
}


def make_question(kind: str, seed: object, *place: object) -> Question:
    """The question of this kind for a seed. `place` tells apart several questions from one seed."""
    if kind not in _MAKERS:
        raise ValueError(f"There is no kind of question {kind!r}. Choose from {ALL_KINDS}.")
    if not isinstance(seed, Integral | str):
        raise ValueError(f"The seed should be a whole number or text, not {seed!r}.")
    rng = Random(kind, seed, *place)
    while True:
        with suppress(Rejected):
            return _MAKERS[kind](rng)
