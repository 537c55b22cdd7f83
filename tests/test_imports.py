"""The packages depend on each other as .importlinter says, and not by any other way."""

import ast
import re
from pathlib import Path

import pytest
from importlinter.cli import EXIT_STATUS_SUCCESS, lint_imports

ROOT = Path(__file__).parents[1]
# Each package, with those that it may not name.
ABOVE = {
    "support/svmviz_labs": "svmviz svmviz_pages svmviz_tables svmlessons svmviz_course",
    "support/svmviz_pages": "svmviz svmviz_tables svmlessons svmviz_course",
    "support/svmviz_tables": "svmviz svmviz_labs svmviz_pages svmlessons svmviz_course",
    "svmviz": "svmviz_pages svmlessons svmviz_course",
    "notebooks/svmlessons": "svmviz_course",
}


def nodes(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            yield path.name, node


def test_every_contract_is_kept():
    assert lint_imports(str(ROOT / ".importlinter"), no_cache=True) == EXIT_STATUS_SUCCESS


@pytest.mark.parametrize("folder", ABOVE)
def test_no_string_names_a_module_of_a_package_above(folder):
    """import-linter cannot see `import_module(name)`, or code that is sent to a kernel."""
    packages = "|".join(ABOVE[folder].split())
    names_a_module = re.compile(rf"\b({packages})\.\w|\b(import|from) ({packages})\b")
    found = []
    for name, node in nodes(folder):
        if isinstance(node, ast.Constant) and names_a_module.search(str(node.value)):
            found.append(f"{name}: {node.value}")
        elif isinstance(node, ast.Call) and re.search("import|find_spec", ast.unparse(node.func)):
            found += [
                f"{name}: {word}" for word in re.findall(rf"\b({packages})\b", ast.unparse(node))
            ]
    assert found == []


def test_no_file_reaches_for_a_private_member_of_another_package():
    def is_private(name):
        of_a_named_tuple = name == "_replace"
        return name.startswith("_") and not name.endswith("_") and not of_a_named_tuple

    packages = [*ABOVE, "support/svmviz_course"]
    defined = {
        package: {
            getattr(node, "attr", None) or node.name
            for _, node in nodes(package)
            if isinstance(node, ast.FunctionDef | ast.ClassDef)
            or (isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store))
        }
        for package in packages
    }
    found = []
    for folder in [*packages, "tests", "benchmarks"]:
        foreign = set().union(*defined.values()) - defined.get(folder, set())
        for name, node in nodes(folder):
            if isinstance(node, ast.Attribute) and ast.unparse(node.value) != "self":
                used = [node.attr] if node.attr in foreign else []
            elif isinstance(node, ast.ImportFrom) and (node.module or "").startswith("svm"):
                used = [alias.name for alias in node.names]
            else:
                continue
            found += [f"{name}: {each}" for each in used if is_private(each)]
    assert found == []


def test_the_helper_stays_small():
    lines = sum(len(path.read_bytes().splitlines()) for path in (ROOT / "svmviz").rglob("*.py"))
    assert lines <= 4500, "Give it less to do, or move out what knows nothing of SVMs."
