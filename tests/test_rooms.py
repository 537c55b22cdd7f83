"""The rules of docs/architecture.md."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]


def trees(folder):
    return {path: ast.parse(path.read_text("utf-8")) for path in (ROOT / folder).rglob("*.py")}


def imports():
    """For each module of the package, those that it imports anywhere, even for types alone."""
    named = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): tree
        for path, tree in trees("svmviz").items()
    }
    graph = {}
    for name, tree in named.items():
        found = set()
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                found |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                inner = [f"{node.module}.{alias.name}" for alias in node.names]
                found |= {each if each in named else node.module for each in inner}
        graph[name] = found
    return graph


def test_the_package_has_no_import_circle():
    order = list(TopologicalSorter(imports()).static_order())
    assert order.index("svmviz_labs.lab_state") < order.index("svmviz_labs.page")


def test_labs_know_nothing_of_svms_and_the_workbench_nothing_of_widgets():
    graph = imports()

    def reached(name):
        return {name}.union(*map(reached, graph.get(name, ())))

    assert not {name for name in reached("svmviz_labs") if name.startswith("svmviz.svm")}
    assert not {"ipywidgets", "anywidget", "IPython"} & reached("svmviz_labs.lab_state")


def test_no_test_or_lesson_touches_a_private_member_of_the_package():
    def is_private(node):
        return isinstance(node, ast.Attribute) and node.attr[0] == "_" and node.attr[-1] != "_"

    ours = {n.attr for tree in trees("svmviz").values() for n in ast.walk(tree) if is_private(n)}
    found = []
    for path, tree in (trees("tests") | trees("notebooks") | trees("benchmarks")).items():
        for node in ast.walk(tree):
            if is_private(node) and node.attr in ours and ast.unparse(node.value) != "self":
                found.append(f"{path.name}: {ast.unparse(node)}")
            elif isinstance(node, ast.ImportFrom) and (node.module or "").startswith("svmviz"):
                found += [f"{path.name}: {a.name}" for a in node.names if a.name.startswith("_")]
    assert found == []
