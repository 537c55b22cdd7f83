"""What a student's code shows, which its result cannot."""

import ast
import inspect
import re
import textwrap
import tokenize
from collections.abc import Callable
from contextlib import suppress
from io import StringIO

POWERS = "In Python a power is written with **, as in x**2. The operator ^ is not a power."


def source_of(function: Callable[..., object]) -> str:
    """The code of a function, or "" if Python does not have it."""
    try:
        return textwrap.dedent(inspect.getsource(function))
    except (OSError, TypeError):
        return ""


def bare(code: str) -> str:
    """Code without its comments, strings and spaces."""
    words = []
    with suppress(tokenize.TokenError, SyntaxError):  # the line of a lambda may stop half way
        for token in tokenize.generate_tokens(StringIO(code).readline):
            if token.type in (tokenize.OP, tokenize.NAME, tokenize.NUMBER):
                words.append(token.string)
    return "".join(words)


def means_a_power(code: str) -> bool:
    """Whether code says ^2 or the like. On whole numbers that runs, as an XOR. ^1 may be meant."""
    return bool(re.search(r"\^\(*(-\d|[2-9]|1\d|0?\.\d)", bare(code)))


def has_a_blank(function: Callable[..., object]) -> bool:
    """Whether the function still has a `...` to fill in. One inside an index is NumPy's own."""
    with suppress(SyntaxError):
        if code := source_of(function):
            return _holds_a_blank(ast.parse(code))
    constants = getattr(getattr(function, "__code__", None), "co_consts", ())
    return any(constant is ... for constant in constants)


def _holds_a_blank(node: ast.AST) -> bool:
    if isinstance(node, ast.Subscript):
        return _holds_a_blank(node.value)
    if isinstance(node, ast.Constant):
        return node.value is ...
    return any(map(_holds_a_blank, ast.iter_child_nodes(node)))
