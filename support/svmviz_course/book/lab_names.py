"""A name for each lab of a chapter. It comes from the lab's own cell, so that links to it last."""

import ast
import re
from collections.abc import Iterator
from itertools import chain, count

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode

_MAKERS = ("explore", "Lab")  # what these make is named after its view


class LabNames:
    """Gives out the names of one chapter."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def of_cell(self, cell: NotebookNode, labs: int) -> Iterator[str]:
        """A name that is taken gives way to the cell's figure name, and then gets a number."""
        figure = _slug(str(cell.metadata.get("figure", "")))
        shown = [_slug(name) for name in _shown(cell.source)][-labs:]
        for own in [""] * (labs - len(shown)) + shown:
            stem = own or figure or "lab"
            choices = chain([stem, figure or stem], (f"{stem}-{k}" for k in count(2)))
            name = next(choice for choice in choices if choice not in self._taken)
            self._taken.add(name)
            yield name


def _slug(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", name.lower()))


def _shown(code: str) -> list[str]:
    """The names of what a cell passes to `display`, and of its last expression."""
    statements = ast.parse(TransformerManager().transform_cell(code)).body
    assigned: dict[str, ast.expr] = {}
    names = []
    for statement in statements:
        match statement:
            case ast.Assign(targets=[ast.Name(id=variable)], value=value):
                assigned[variable] = value
            case ast.Expr(value=ast.Call(func=ast.Name(id="display"), args=values)):
                names += [_name(value, assigned) for value in values]
            case ast.Expr(value=value) if statement is statements[-1]:
                names.append(_name(value, assigned))
    return names


def _name(value: ast.expr, assigned: dict[str, ast.expr]) -> str:
    match value:
        case ast.Name(id=variable):
            return (variable in assigned and _name(assigned[variable], {})) or variable
        case ast.Attribute(attr=name) if not name.endswith("_magic"):  # as %time becomes
            return name
        case ast.Call(func=function, args=arguments):
            name = _name(function, {})
            if name not in _MAKERS:
                return name
            return _name(arguments[0], {}) if arguments else ""
    return ""
