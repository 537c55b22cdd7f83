import cvxpy as cp
import numpy as np
import pytest
from numpy.testing import assert_allclose

from svmlessons.kit.fits import conditions
from svmlessons.the_dual import checklist, labs
from svmviz import datasets, hard_margin, soft_margin
from tests.lessons.reading import notes, press, toured

STATIONARITY = {"w = Σ α y x", "Σ α y = 0", "α + μ = C"}
FIRST_PRODUCT, SECOND_PRODUCT = "α (y·f − 1 + ξ) = 0", "μ ξ = 0"


def failing(lab):
    sentence = notes(lab).sentence
    return set(sentence[len("Failing: ") : -1].split(";  ")) if "Failing" in sentence else set()


@pytest.mark.parametrize(("t", "push"), [(2, 2), (0.5, 0.5), (0, 0), (-1, 0)])
def test_the_floor_meets_the_cost_only_at_the_walls_push(t, push):
    w = cp.Variable()
    problem = cp.Problem(cp.Minimize(w**2 / 2), [w >= t])
    problem.solve(solver=cp.CLARABEL)
    assert problem.constraints[0].dual_value == pytest.approx(push, abs=1e-3)
    lab = labs.wall().update(wall=[t, 5.5])
    for alpha in (0, 0.5, 2, 3):
        shown = notes(lab.update(alpha=alpha))
        cost, floor = (
            float(shown.readouts[name].replace("−", "-"))
            for name in ("lowest cost", "height with your push")
        )
        assert float(shown.readouts["wall's push"]) == push
        assert cost == pytest.approx(problem.value, abs=1e-6)
        assert floor == cost if alpha == push else floor < cost
        assert ("same place" in shown.sentence) == (alpha == push)


@pytest.mark.parametrize(
    ("make", "quoted"),
    [
        (
            labs.wall,
            [
                "force 2.",
                "height 1.5, below the lowest cost, 2.",
                "α = 2 holds the ball where the wall does",
                "multiplier is 0.",
            ],
        ),
        (
            labs.gap,
            [
                "D = 0.455 and the primal cost P = 0.725",
                "α = 0.5, the gap is 0.",
                "the gap is 0.24.",
                "gap is 0",
            ],
        ),
        (
            labs.gram,
            [
                "α = (0, 0.5, 0.25, 0.25)",
                "α = (0, 0.5, 0.25, 0.25). Only w turns, to (0.5, 0.866)",
                "b is 1, but α is still (0, 0.5, 0.25, 0.25)",
            ],
        ),
        (
            labs.kkt,
            [
                "All nine",
                "breaks stationarity.",
                "breaks primal feasibility and complementary slackness.",
                "breaks complementary slackness.",
                "b = −2.5 from row 2, whose α equals C. This breaks",
                "b = −2 from row 3, whose α = 0.5 is between 0 and C. All nine",
            ],
        ),
    ],
)
def test_a_tour_says_what_the_text_says(make, quoted):
    for words, sentence in zip(quoted, toured(make()), strict=True):
        assert words in sentence


def test_the_worked_example_of_arrows():
    fit = hard_margin(*labs.four_points())
    assert fit.alpha_is_unique
    assert_allclose(fit.alpha, [0, 0.5, 0.25, 0.25])
    arrows = (fit.alpha * fit.y)[:, None] * fit.X
    assert_allclose(arrows, [(0, 0), (-0.5, -1), (0.75, 0.75), (0.75, 0.25)])
    assert_allclose(fit.w, [1, 0])


@pytest.mark.parametrize(
    ("C", "alpha", "value", "where"),
    [(0.8, 0.5, "0.5", "peak"), (0.25, 0.25, "0.375", "α = C"), (0.2, 0.2, "0.32", "α = C")],
)
def test_the_gap_closes_at_the_solvers_alpha(C, alpha, value, where):
    fit = soft_margin(*datasets.toy("pair"), C)
    assert_allclose(fit.alpha, alpha)
    lab = labs.gap().update(C=C, alpha=alpha)
    shown = notes(lab)
    assert (shown.readouts["P"], shown.readouts["D"], shown.readouts["gap"]) == (value, value, "0")
    assert fit.objective == pytest.approx(float(value))
    assert where in shown.sentence
    assert float(notes(lab.update(alpha=alpha - 0.01)).readouts["gap"]) > 0
    assert "not allowed" in notes(lab.update(alpha=C + 0.05)).sentence


def test_turning_keeps_K_and_shifting_keeps_alpha():
    def read(**changes):
        lab = labs.gram().update(**changes)
        return [text.get_text() for text in lab.figure().axes[1].texts], notes(lab).readouts

    X, _ = labs.four_points()
    (K, still), (turned_K, turned), (shifted_K, shifted) = read(), read(turn=65), read(shift=-2)
    assert [float(entry.replace("−", "-")) for entry in K] == (X @ X.T).ravel().tolist()
    assert K == turned_K != shifted_K
    assert still["α"] == turned["α"] == shifted["α"]
    assert turned["w"] != still["w"] == shifted["w"]
    assert "(−1, 2) · (3, 1) = −1" in notes(labs.gram().update(entry=[3, 0])).sentence


def test_the_gap_is_the_sum_of_three_terms():
    X, y = labs.six_points()
    random, C = np.random.RandomState(0), 1.0
    w, b = random.randn(2), random.randn()
    alpha = np.tile(random.rand(3), 2)
    margins, v = y * (X @ w + b), (alpha * y) @ X
    slack = np.maximum(0, 1 - margins) + random.rand(6)
    gap = w @ w / 2 + C * slack.sum() - (alpha.sum() - v @ v / 2)
    terms = alpha @ (margins - 1 + slack) + (C - alpha) @ slack + (w - v) @ (w - v) / 2
    assert gap == pytest.approx(terms)
    holds = conditions(X, y, C, w, b, slack, 0, 0)["holds"]
    assert holds.drop(list(STATIONARITY)).all()
    assert not holds.all()


@pytest.mark.parametrize(
    ("changes", "broken"),
    [
        ({}, set()),
        ({"nudge_alpha": 0.1}, STATIONARITY),
        ({"nudge_b": 0.1}, {"y·f − 1 + ξ ≥ 0", FIRST_PRODUCT}),
        ({"nudge_b": -0.1}, {"y·f − 1 + ξ ≥ 0", FIRST_PRODUCT}),
        ({"nudge_slack": 0.1}, {FIRST_PRODUCT, SECOND_PRODUCT}),
        ({"row": 0, "nudge_slack": -0.1}, {"ξ ≥ 0", SECOND_PRODUCT}),
        ({"row": 0, "nudge_alpha": -0.1}, STATIONARITY | {"α ≥ 0", FIRST_PRODUCT}),
        ({"row": 2, "nudge_mu": -0.1}, {"μ ≥ 0", "α + μ = C", SECOND_PRODUCT}),
        ({"w": [-1, 1.1]}, {"w = Σ α y x", "y·f − 1 + ξ ≥ 0", FIRST_PRODUCT}),
    ],
)
def test_a_nudge_breaks_the_conditions_that_the_text_names(changes, broken):
    lab = labs.kkt().update(**changes)
    assert failing(lab) == broken


def test_the_picture_crosses_what_fails():
    axes = labs.kkt().update(nudge_alpha=0.1).figure().axes
    ax = next(ax for ax in axes if "nine conditions" in ax.get_label())
    # "given" keeps the names in view when the solution is hidden.
    texts = [text for text in ax.texts if text.get_gid() == "given-condition"]
    names = {text.get_position()[1]: text.get_text() for text in texts}
    marked = {line.get_gid(): {names[height] for height in line.get_ydata()} for line in ax.lines}
    assert marked["broken"] == STATIONARITY
    assert marked["held"] == set(names.values()) - STATIONARITY
    assert len(names) == 9


def test_every_single_nudge_is_caught():
    best = checklist.optimum()
    values = {name: getattr(best, name) for name in ("slack", "alpha", "mu")}
    for name, value in values.items():
        for step in 0.05 * np.vstack([np.eye(6), -np.eye(6)]):
            nudged = values | {name: value + step}
            assert not conditions(best.X, best.y, 1, best.w, best.b, **nudged)["holds"].all()


def test_only_free_rows_give_b():
    best = checklist.optimum()
    assert_allclose([*best.w, best.b], [-1, 1, -2])
    assert_allclose(best.alpha, [0, 0.25, 1, 0.5, 0.75, 0])
    assert best.X[3].tolist() == [0, 3]
    lab, passed = labs.kkt().update(w=[1, -1], nudge_mu=0.1), []
    for row in range(6):
        press(lab.update(row=row), "Take b from this row")
        assert notes(lab).readouts[f"row {row}: y·f"] == "1"
        passed += [] if failing(lab) else [row]
    assert passed == [1, 3, 4]


def test_a_typed_value_is_refused_under_its_sliders_label():
    with pytest.raises(ValueError, match="add to its α must be"):
        labs.kkt().controls.typed("nudge_alpha", "1")
