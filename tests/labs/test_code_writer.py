import datetime
from decimal import Decimal
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import svmviz
from svmlessons.slack import labs as slack_labs
from svmviz import explore
from svmviz_labs import code_writer, outputs
from tests.labs.acting import copied, edit, frame
from tests.labs.test_lab import X, make, view


def rebuilt(lab, **space):
    imports, expression = copied(lab).split("\n\n")
    exec(imports, space)
    return eval(expression, space)


def test_copied_python_rebuilds_the_lab_and_text_stays_text():
    names = ["'); raise SystemExit #", 'a"\n\\b']
    lab = make(pd.DataFrame(X, columns=names), pd.Series([*names, names[0]])).update(k=4)
    edit(lab, "nudge", 0, by=[1, 1])
    again = rebuilt(lab, view=view)
    assert again.state["k"] == 4
    assert again.state["X"].equals(lab.state["X"])
    assert again.state["y"].equals(lab.state["y"])


@pytest.mark.parametrize(
    "labels",
    [
        pd.cut(pd.Series([1.0, 2.0, 9.0]), 2),
        pd.cut([1, 2, 9], 2),
        pd.cut(pd.Series([1, 2, 9]), 2, labels=["low", "high"]),
        pd.Series(pd.to_datetime(["2020-01-01", "2020-01-01", "2021-01-01"])),
        np.array(["2020-01-01", "2020-01-01", "2021-01-01"], dtype="datetime64[ns]"),
        [datetime.date(2020, 1, day) for day in (1, 1, 2)],
        [Decimal(k) for k in (1, 1, 2)],
    ],
)
def test_labels_of_any_type_are_copied(labels):
    lab = explore(X, labels)
    edit(lab, "relabel", 1)
    again = rebuilt(lab)
    assert list(again.state["y"]) == list(lab.state["y"])
    assert again.lab_state.frame()["readouts"] == lab.lab_state.frame()["readouts"] != []


def test_the_copy_takes_over_the_variable_that_a_check_looks_at(monkeypatch):
    lab = explore(X, [0, 0, 1], C=3)
    shell = SimpleNamespace(user_ns={"_": lab, "_4": lab, "mine": lab})
    lab.widget  # noqa: B018
    monkeypatch.setattr(outputs, "get_ipython", lambda: shell)
    space = {}
    exec(copied(lab), space)
    assert space["mine"].state["C"] == 3
    assert "_4" not in space


@pytest.mark.parametrize(
    "make_lab",
    [
        lambda: slack_labs.penguins().update(C=10),
        lambda: slack_labs.beat_the_solver(),
        lambda: explore(pd.DataFrame(X), [datetime.date(2020, 1, day) for day in (1, 1, 2)]),
        lambda: explore(X, [Decimal(k) for k in (1, 1, 2)], kernel=svmviz.kernels.rbf(1)),
    ],
)
def test_the_copy_gives_no_name_of_the_notebook_another_meaning(make_lab, monkeypatch):
    lab = make_lab()
    names = "penguins beat_the_solver labs np my_np pd datetime decimal Decimal svmviz svmlessons"
    space = {name: object() for name in names.split()}
    before = dict(space)
    monkeypatch.setattr(code_writer, "get_ipython", lambda: SimpleNamespace(user_ns=space))
    imports, expression = copied(lab).split("\n\n")
    exec(imports, space)
    assert frame(eval(expression, space))["readouts"] == frame(lab)["readouts"]
    assert {name: space[name] for name in before} == before


def test_the_copy_uses_the_notebooks_own_imports(monkeypatch):
    space = {"np": np, "svmviz": svmviz}
    monkeypatch.setattr(code_writer, "get_ipython", lambda: SimpleNamespace(user_ns=space))
    assert copied(explore(X, [0, 0, 1])).startswith("import numpy as np\nimport svmviz\n\n")
