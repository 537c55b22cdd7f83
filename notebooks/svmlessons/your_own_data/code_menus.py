"""The form's question on each number, such as −999, that may stand for a missing value."""

from collections.abc import Callable, Sequence

import ipywidgets as widgets

from svmlessons.kit.style import shorten
from svmviz_labs import outputs

Code = float | tuple[str, float]  # a key of `read_data`'s option codes=


class CodeMenus:
    """A row with one menu for each such number. A menu stays, so its answer can be changed."""

    def __init__(self, answered: Callable[[object], None]) -> None:
        self._answered = answered
        self.menus: dict[Code, widgets.Dropdown] = {}
        self.row = widgets.Box().add_class("svmviz-form-row").add_class("svmviz-form-codes")

    def ask(self, codes: Sequence[Code]) -> None:
        for code in codes:
            if code not in self.menus:
                self.menus[code] = _menu(code)
                self.menus[code].observe(self._answered, "value")
        self.row.children = tuple(self.menus.values())

    def answers(self) -> dict[Code, str]:
        return {code: menu.value for code, menu in self.menus.items() if menu.value}

    def clear(self) -> None:
        self.row.children = ()
        for menu in self.menus.values():
            outputs.close(menu)
        self.menus = {}


def _menu(code: Code) -> widgets.Dropdown:
    # A column's name goes into the options, because a description is typeset.
    name, number = code if isinstance(code, tuple) else ("", code)
    where = f" in {shorten(name, 24)}" if name else ""
    options = [
        (f"(choose{where})", ""),
        (f"a missing value{where}", "missing"),
        (f"a real number{where}", "real"),
    ]
    return widgets.Dropdown(options=options, description=f"{number} is".replace("-", "−"))
