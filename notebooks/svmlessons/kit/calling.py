"""Running a student's function, and explaining the error if it stops."""

import copy
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np

from svmlessons.kit.answers import inputs
from svmlessons.kit.exercise import NotAttempted, Wrong
from svmlessons.kit.student_code import POWERS, has_a_blank

Case = Mapping[str, Any]  # the arguments of one call, by name and in order

# Errors, as patterns, that an exercise may want to explain in its own words.
ROW_TIMES_TABLE = r"broadcast.*(\((\d+),\).*\(\2, ?\d+\)|\((\d+), ?\d+\).*\(\3,\))"
MISFIT_PRODUCT = "matmul: .* mismatch|Incompatible dimensions|not aligned"

# Advice for any exercise that solves a dual in cvxpy.
DUAL_SLIPS = {
    "gave back None": "alpha.value is None if solve() was not called, or found no maximum. "
    "And does your function end with a return?",
    "chain constraints": "Write alpha >= 0 and alpha <= C as two constraints.",
    "Scalar operands": "In cvxpy, alpha * y is a dot product. Use cp.multiply(alpha, y).",
    "maximize a function that is convex": "Your D curves upwards. Is the square subtracted?",
    "minimize a function that is concave": "Maximise D: the dual finds the largest lower bound.",
    "QuadForm": "Your formula may be right, but rounding keeps cvxpy from seeing that the square "
    "is never negative. Promise it with cp.quad_form(alpha, cp.psd_wrap(Q)).",
}

# A pattern in an error, and the slip behind it in any exercise.
_SLIPS = {
    "truth value of an array": "`if` and `max` take one number, and this is a whole array. Use "
    "np.where, or use np.maximum to compare entry by entry.",
    "integer scalar arrays": "If that is np.max(0, v): to compare entry by entry, use np.maximum.",
    "array element with a sequence": "That puts a whole row where one number belongs: check each "
    "shape.",
    r"Expression\.sum\(\)": "np.sum cannot work on cvxpy's variables. Use cp.sum.",
    "NumPy function": "NumPy cannot work on cvxpy's variables. Use cvxpy's own functions, such as "
    "cp.sum_squares, cp.pos and cp.sum.",
    "DCP rules": "cvxpy cannot see that this is convex. Minimise, with cp.sum_squares(w) for ‖w‖², "
    "and cp.pos for any max(0, v).",
    "invalid constraint of type <class '(list|tuple)'>": "Give one flat list of constraints, not a "
    "list inside a list.",
    "invalid constraint": "Each constraint must compare two sides, with >=, <= or ==.",
    r"(Inequality|Equality)' (object is not iterable|has no len)|Problem.__init__\(\) takes": "The "
    "constraints must be one list, even if there is only one. Put square brackets round them.",
    "must be Minimize or Maximize": "Put the objective inside cp.Minimize or cp.Maximize.",
    "must resolve to a scalar": "The objective must be one number. Add each vector up with cp.sum.",
    "Strict inequalities": "cvxpy takes >= and <=, but not > or <.",
    r"for \^|bitwise_xor|to Xor": POWERS,
    "name '(np|cp|svmviz)' is not defined": "Run the notebook's first cell, which has the imports.",
}
_SHAPE_SLIPS = {
    ROW_TIMES_TABLE: "One number for each row was combined with a whole table. y * X @ w does "
    "that, as it starts with y * X, and so does X * w in place of X @ w. Put the scores in "
    "brackets: (X @ w + b).",
    MISFIT_PRODUCT: "The sizes on the two sides of an @ do not agree. The scores are X @ w, in "
    "that order, and w needs X.shape[1] entries.",
    "out of bounds|values to unpack": "Does your function count on a fixed number of features, or "
    "of points? X may have any number of columns and rows.",
}


def call(
    function: object,
    case: Case,
    advice: Mapping[str, str] | None = None,
    *,
    about_scores: bool = True,
) -> object:
    """Run a student's function on copies of the case's values, in their order.

    `advice` maps a pattern in an error to the slip behind it. The first that fits is said.
    `about_scores` allows advice that takes X @ w for granted.
    """
    slips = [*(advice or {}).items(), *_SLIPS.items()]
    if about_scores and "X" in case:
        slips += _SHAPE_SLIPS.items()
    if not callable(function):
        raise Wrong("Pass the function itself, by its name and without calling it.")
    blank = NotAttempted("Replace each ... in the function with your code.")
    try:
        result = function(*copy.deepcopy(list(case.values())))
    except (Exception, SystemExit) as error:
        if has_a_blank(function):
            raise blank from None
        trouble = f"Your function stopped with {type(error).__name__}: {error}"
        raise _explained(trouble, case, slips) from None
    parts = result if isinstance(result, tuple | list) else (result,)
    if any(part is ... or part is None for part in parts) and has_a_blank(function):
        raise blank
    if result is None:
        trouble = "Your function gave back None. Does it end with a return?"
        raise _explained(trouble, case, slips)
    return result


@contextmanager
def showing_input(case: Case) -> Iterator[None]:
    """Whatever is found wrong inside is shown with the input on which it happened."""
    try:
        yield
    except Wrong as wrong:
        if inputs(case) not in wrong.detail:
            wrong.detail = f"{inputs(case)}\n{wrong.detail}".strip()
        raise


def _explained(trouble: str, case: Case, slips: list[tuple[str, str]]) -> Wrong:
    slip = next((slip for pattern, slip in slips if re.search(pattern, trouble)), "")
    message = slip or trouble
    if re.search(f"broadcast|{MISFIT_PRODUCT}", trouble):
        shapes = (f"{name} has shape {np.shape(v)}" for name, v in case.items() if np.ndim(v))
        message = f"{message.strip()} Here {', '.join(shapes)}."
    return Wrong(message, detail=f"{trouble}\n{inputs(case)}" if slip else inputs(case))
