"""A lesson imports the public names of svmviz, the kit, and its own modules."""

import ast
from pathlib import Path

import pytest

import svmlessons
import svmviz

ROOT = Path(svmlessons.__file__).parent
PACKAGES = sorted(path.parent.name for path in ROOT.glob("*/__init__.py"))
PUBLIC = {"svmviz", *(f"svmviz.{name}" for name in svmviz.__all__)}


def imported(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{'.' * node.level}{node.module}.{alias.name}" for alias in node.names)


def allowed(name, package):
    top, *rest = name.split(".")
    if top == svmlessons.__name__:
        return rest[:1] in (["kit"], [package])
    if top == "svmviz":
        return package in ("kit", "book") or name in PUBLIC
    return bool(top)  # a relative import could reach anywhere


@pytest.mark.parametrize("package", PACKAGES)
def test_a_lesson_imports_only_what_it_may(package):
    assert [
        f"{path.name}: {name}"
        for path in (ROOT / package).rglob("*.py")
        for name in imported(path.read_text(encoding="utf-8"))
        if not allowed(name, package)
    ] == []


@pytest.mark.parametrize(
    "line",
    [
        "from svmviz.plots import layers",
        "import svmviz_labs",
        "from svmlessons.the_dual import labs",
        "from ..the_dual import labs",
    ],
)
def test_the_rule_refuses_inner_modules_and_other_lessons(line):
    (name,) = imported(line)
    assert not allowed(name, "slack")
