"""The one setting that chooses between (w, b, ξ) and (θ, θ₀, ζ), and how numbers are shown."""

import re
from typing import Any

import numpy as np

_THETA = {"w": "θ", "b": "θ₀", "ξ": "ζ"}
_SYMBOL = re.compile(r"(?<![A-Za-z])[wb](?![A-Za-z])|ξ")
_THETA_IN_LATEX = {"w": r"\theta", "b": r"\theta_0", r"\xi": r"\zeta"}
# Commands, and the arguments that hold words, are matched whole so that they keep their letters.
_LATEX_TOKEN = re.compile(
    r"\\(?:text\w*|mathrm|operatorname|color|begin|end)\{[^}]*\}|\\[A-Za-z]+|[wb]"
)
_CODE_OR_FORMULA = re.compile(r"(?P<code>`+).+?(?P=code)|\\\$|\$\$.+?\$\$|\$[^$]+\$", re.DOTALL)
_current = "w"


def set_notation(name: str) -> None:
    """Label figures, labs and tables from now on with "w" (w, b, ξ) or "theta" (θ, θ₀, ζ)."""
    global _current
    if name not in ("w", "theta"):
        raise ValueError(f'There is no notation {name!r}. Choose "w" or "theta".')
    _current = name


def get_notation() -> str:
    return _current


def symbols(text: str) -> str:
    """Our own text, written with w, b and ξ, in the current notation. Never a user's text."""
    return text if _current == "w" else _SYMBOL.sub(lambda found: _THETA[found[0]], text)


def in_notation(text: str, notation: str) -> str:
    """Our own Markdown or LaTeX, with the symbols between its dollar signs in this notation."""

    def symbol(token: re.Match[str]) -> str:
        if token[0] not in _THETA_IN_LATEX:
            return token[0]
        before, after = token.string[token.start() - 1], token.string[token.end()]
        theta = _THETA_IN_LATEX[token[0]]
        two_subscripts = "_" in theta and (before in "_^" or after == "_")
        needs_braces = two_subscripts or after.isalpha()
        return "{" + theta + "}" if needs_braces else theta

    def formula(found: re.Match[str]) -> str:
        return found[0] if found["code"] else _LATEX_TOKEN.sub(symbol, found[0])

    return text if notation == "w" else _CODE_OR_FORMULA.sub(formula, text)


def number(value: Any, digits: int = 3) -> str:
    """A number or a vector, rounded for reading: 0.5, −1.25, 2019, 3e−07, ∞, (1, 0.333)."""
    if not isinstance(value, float) and np.ndim(value):
        return "(" + ", ".join(number(part, digits) for part in value) + ")"
    value = float(value) + 0.0  # no negative zero
    text = f"{value:.0f}" if 10**digits - 0.5 <= abs(value) < 1e7 else f"{value:.{digits}g}"
    return text.replace("-", "−").replace("inf", "∞")
