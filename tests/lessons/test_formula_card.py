"""The formula card: its formulas are run as they are printed, and it fits one page."""

import html
import re
from pathlib import Path

import nbformat
import numpy as np
import pytest
from nbconvert import HTMLExporter
from numpy.testing import assert_allclose

import svmviz
from svmlessons.questions.figures import notation_set_to
from svmlessons.regression import tube
from svmlessons.regression.labs import ROWS as ROWS_OF_14
from svmlessons.training.methods import peak, pegasos_step
from svmviz.notation import symbols

NOTEBOOK = nbformat.read(Path(__file__).parents[2] / "notebooks/formula_card.ipynb", 4)
SOURCE = "\n".join(cell.source for cell in NOTEBOOK.cells)
LINEAR = SOURCE.partition("| Further |")[0]
ROWS = [row.strip("| ").split(" | ") for row in re.findall(r"^\| .*", LINEAR, re.M)]
CARD = {
    name: " ".join(html.unescape(re.sub("<sub>.</sub>", "", cell)).replace("<br>", " ").split())
    for name, cell, _ in ROWS
}

X = np.array([[0, 0], [-1, 0], [1.5, 0], [2, 1], [2, -1], [4, 0]]) + np.array([1, 2])
Y = np.array([-1, -1, -1, 1, 1, 1])


def run(formula, **names):
    """Evaluate a formula of the card. A sum runs over the product that follows it."""
    for old, new in (
        ("½", "0.5 "),
        ("λ", "λ "),
        ("−", "-"),
        ("‖w‖²", "square"),
        ("‖w‖", "norm"),
        ("f(x)", "f"),
        ("|f|", "abs(f)"),
        ("w·x", "(x@w)"),
        ("≥", ">="),
    ):
        formula = formula.replace(old, new)
    formula = re.sub(r"Σ ((?:\w+ ?)+(?:\((?:[^()]|\(.*?\))*\))?)", r"total(\1) ", formula)
    formula = re.sub(r"(?<=[\w)]) +(?=[\w(])", "*", formula)
    w = names["w"]
    names |= {"square": w @ w, "norm": np.linalg.norm(w), "max": np.maximum, "total": np.sum}
    return eval(formula, names)


def at(fit):
    return {
        "x": fit.X, "y": fit.y, "w": fit.w, "b": fit.b, "C": fit.C,
        "f": fit.decision_function(fit.X), "ξ": fit.slack, "α": fit.alpha, "μ": fit.mu,
    }  # fmt: skip


def test_the_card_is_markdown_that_needs_no_mathjax():
    assert {cell.cell_type for cell in NOTEBOOK.cells} == {"markdown"}
    assert "$" not in SOURCE  # a printed page would fetch MathJax from the network


def test_the_two_notations_say_the_same():
    assert len(ROWS) > 10
    with notation_set_to("theta"):
        assert [symbols(row[1]) for row in ROWS] == [row[2] for row in ROWS]


def test_geometry():
    line, x = svmviz.Line((3, 4), -5), np.array([-3.0, 1.0])
    names = {"w": line.w, "b": line.b, "x": x, "y": -1, "f": line.decision_function(x)}
    score, functional = CARD["Score; functional margin"].removeprefix("f(x) = ").split("; ")
    assert (run(score, **names), run(functional, **names)) == (-10, 10)
    distance, projection = CARD["Distance; projection"].split("; ")
    assert_allclose(run(distance, **names), abs(line.distance(x)))
    assert_allclose(run(projection, **names), line.project(x))
    fit = svmviz.hard_margin(X, Y)
    margin, width = (run(part, w=fit.w) for part in CARD["Margin; band width"].split("; "))
    assert_allclose([margin, width], [fit.line.margin(X, Y), 2 * fit.line.margin(X, Y)])


def test_programs():
    for row, fit in (
        ("Hard margin", svmviz.hard_margin(X, Y)),
        ("Soft margin", svmviz.soft_margin(X, Y, 2)),
    ):
        objective, constraints = CARD[row].removeprefix("min ").split(" with ")
        assert_allclose(run(objective, **at(fit)), fit.objective)
        for constraint in constraints.split(" and "):
            assert run(constraint.replace("≥", "−(") + ")", **at(fit)).min() == pytest.approx(0)
    assert_allclose(run(CARD["Optimal slack (hinge)"].split(" = ")[1], **at(fit)), fit.slack)
    lam = 1 / (2 * fit.C)
    assert "C = 1/(2λ)" in SOURCE
    loss = run(CARD["Loss plus penalty"].removeprefix("min "), λ=lam, **at(fit))
    assert_allclose(loss, 2 * lam * fit.objective)


def test_optimality():
    fit = svmviz.soft_margin(X, Y, 2)
    first, rest = CARD["KKT: stationarity"].split(" x; ")
    assert first == "w = Σ α y"
    assert_allclose((fit.alpha * Y) @ X, fit.w, atol=1e-9)
    for equation in [*rest.split("; "), *CARD["KKT: slackness"].split("; ")]:
        left, right = (run(side, **at(fit)) for side in equation.split(" = "))
        assert_allclose(left, right, atol=1e-9)
    assert run(CARD["KKT: feasibility"].split(" ≥ ")[0], **at(fit)).min() == pytest.approx(0)
    offsets = run(CARD["Offset, from a free point"].removeprefix("b = "), **at(fit))
    assert_allclose(offsets[fit.category == "free"], fit.b)
    # With every sign right, the Lagrangian at the optimal multipliers does not depend on b or ξ.
    moved = at(fit) | {"f": at(fit)["f"] + 3, "ξ": np.arange(6)}
    assert_allclose(run(CARD["Lagrangian"], **moved), fit.dual_objective)


def test_the_traps_about_C():
    hard = svmviz.hard_margin(X, Y)
    soft = svmviz.soft_margin(X, Y, hard.alpha.max())
    assert_allclose([*soft.w, *soft.b_interval], [*hard.w, hard.b, hard.b], atol=1e-9)
    assert "needs C/k²" in SOURCE
    plain, scaled = svmviz.soft_margin(X, Y, 2), svmviz.soft_margin(10 * X, Y, 2 / 10**2)
    assert_allclose(scaled.decision_function(10 * X), plain.decision_function(X), atol=1e-9)


def printed(start, end):
    """The formula that stands between these words, in the second table."""
    text = html.unescape(re.sub("<sub>(.*?)</sub>", r"\1", SOURCE))
    text = re.sub("[\u2002\u2003]", " ", text)
    formula = text.split(start, 1)[1].split(end, 1)[0]
    return re.sub(r"\|(.+?)\|", r"abs(\1)", formula)


def test_kernels():
    x, z, kernel = X[2], X[3], svmviz.kernels.rbf(0.3)
    names = {"w": x, "γ": 0.3, "exp": np.exp, "d": np.sum((x - z) ** 2), "xz": x @ z}
    assert run(printed("RBF: ", ";").replace("‖x − z‖²", " d"), **names) == kernel(x, z)
    cubic = printed("Polynomial: ", ";").replace("x·z", "xz").replace("ᵖ", "**3")
    assert run(cubic, **names) == svmviz.kernels.polynomial(3)(x, z)
    fit = svmviz.soft_margin(X, Y, 2, kernel=kernel)
    names = {"w": x, "αi": fit.alpha, "yi": Y, "k": kernel(X, z + 1)[:, 0], "b": fit.b}
    score = printed("f(z) = ", ";").replace("k(xi, z)", "k")
    assert_allclose(run(score, **names), fit.decision_function(z + 1))


def test_training():
    names = {"w": np.array([0.5, 1]), "λ": 0.5, "t": 3, "x": X[1]}
    names["η"] = run(printed("η = ", ";"), **names)
    shrink, pull = printed("; w ← ", " if y w·x < 1").split(", plus ")
    for y, formula in ((-1, f"{shrink} + {pull}"), (1, shrink)):
        assert_allclose(run(formula, y=y, **names), pegasos_step(names["w"], X[1], y, 0.5, 3))
    alpha, K = np.full(6, 0.2), X @ X.T
    E = K @ (alpha * Y) - Y
    names = {"αj": 0.2, "yj": Y[1], "Ei": E[4], "Ej": E[1]}
    names |= {"w": alpha, "Kii": K[4, 4], "Kjj": K[1, 1], "Kij": K[4, 1]}
    assert_allclose(run(printed("αj ← ", "<br>"), **names), peak(alpha, 4, 1, K, Y))


def test_regression():
    (x, y), fit = ROWS_OF_14.T, tube.fit(ROWS_OF_14, 1, 0.3)
    w = np.array([fit.beta @ x])
    names = {"w": w, "y": y, "f": fit.predict(x), "ε": 0.3, "β": fit.beta}
    cost = w @ w / 2 + run(printed("Loss: ", ". Dual"), **names).sum()
    dual = printed("Dual: max ", " with").replace("βᵀKβ", "square").replace("Σ abs(β)", "size")
    assert_allclose(run(dual, size=abs(fit.beta).sum(), **names), cost, rtol=1e-4)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("font", ["Times New Roman", "DejaVu Serif"])
def test_it_prints_on_one_page(browser, paper, font):
    """JupyterLab's File > Print prints this export. DejaVu is Linux's wide stand-in for Times."""
    page = browser.new_page()
    page.route("**/*", lambda route: route.abort())
    page.set_content(
        HTMLExporter().from_notebook_node(NOTEBOOK)[0].replace("Times New Roman", font)
    )
    pdf = page.pdf(format=paper, margin=dict.fromkeys(["top", "bottom", "left", "right"], "1cm"))
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 1
