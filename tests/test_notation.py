import numpy as np
import pytest

import svmviz
from svmviz.notation import in_notation, number, symbols


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (-0.0, "0"),
        (-1 / 3, "−0.333"),
        (999.6, "1000"),
        (2019.2, "2019"),
        (3e-7, "3e−07"),
        (np.inf, "∞"),
        (np.array([1, 0.5]), "(1, 0.5)"),
    ],
)
def test_number(value, text):
    assert number(value) == text


def test_theta_changes_symbols_and_not_words():
    svmviz.set_notation("theta")
    try:
        assert symbols("the new band: w₁·x + b, Σξ") == "the new band: θ₁·x + θ₀, Σζ"
    finally:
        svmviz.set_notation("w")
    assert symbols("w, b, ξ") == "w, b, ξ"


def test_an_unknown_notation_is_refused():
    with pytest.raises(ValueError, match="theta"):
        svmviz.set_notation("beta")


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            r"a w, and $w \cdot x + b \ge 1 - \xi_i$",
            r"a w, and $\theta \cdot x + \theta_0 \ge 1 - \zeta_i$",
        ),
        ("$$wx +\nb_1$$", "$${\\theta}x +\n{\\theta_0}_1$$"),
        (r"$x^b \text{ below } \beta$", r"$x^{\theta_0} \text{ below } \beta$"),
        (r"`$w$` and \$5 or b \$6", r"`$w$` and \$5 or b \$6"),
    ],
)
def test_formulas_change_their_symbols_and_keep_their_words(text, wanted):
    assert in_notation(text, "theta") == wanted
    assert in_notation(text, "w") == text
