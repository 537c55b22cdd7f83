from itertools import combinations

import numpy as np
from numpy.testing import assert_allclose

from svmlessons.three_kinds_of_point import exercises, labs
from svmviz import soft_margin
from tests.lessons.reading import assert_wrong, run_solution


def moved(lab, row, place):
    X = lab.state["X"].copy()
    X[row] = place
    return lab.update(X=X)


def test_kinds():
    right = ["free", "non-SV", "bounded", "free", "free"]
    assert exercises.kinds.check(right)
    assert exercises.kinds.check(("Free SV", "non sv", "capped", "free", "free"))
    slips = [(2, "misclassified", "y·f"), (0, "bounded", "C = 2"), (3, "non-SV", "not 0")]
    for row, word, words in [
        *slips,
        (4, "bounded", "not equal to it"),
        *((1, word, "not a kind") for word in ("idle?", "not bounded", "non-free", "nonsense")),
    ]:
        assert_wrong(exercises.kinds.check([*right[:row], word, *right[row + 1 :]]), words)


def test_possible_agrees_with_the_conditions():
    right = []
    for alpha, margin in ((0, 1), (0.5, 0.5), (1, 1), (0, 0.9), (1, 2)):
        slack = max(0, 1 - margin)
        right.append(alpha * (margin - 1 + slack) == 0 and (1 - alpha) * slack == 0)
    assert exercises.possible.check(right)
    assert exercises.possible.check(["yes", "no", "yes", "no", "no"])
    for k, letter in enumerate("ABCDE"):
        feedback = exercises.possible.check([truth != (j == k) for j, truth in enumerate(right)])
        assert_wrong(feedback, f"at {letter}.")
        assert "ξ" in feedback.message


def test_correct_but_bounded():
    def check(place, C=1):
        return exercises.correct_but_bounded.check(moved(labs.roles(), 0, place).update(C=C))

    assert check((0, -0.4))
    assert check((0, 0))
    assert_wrong(check((-3, 0)), "still has α = 0")
    assert_wrong(check((-1.2, -0.3)), "Drag it further")
    assert_wrong(check((2, 2)), "own side")
    assert_wrong(check((-3, 0), C=0.01), "back to 1")


def test_sorter():
    space = run_solution(exercises.sorter)
    assert exercises.sorter.check(space["sort_points"])

    def sorter(room):
        return lambda a, C: np.where(
            abs(a) <= room(C), "non-SV", np.where(abs(a - C) <= room(C), "bounded", "free")
        )

    assert exercises.sorter.check(sorter(lambda C: 1e-6 * C))

    def by_isclose(**room):
        return lambda alpha, C: [
            "non-SV"
            if np.isclose(a, 0, atol=1e-6 * C)
            else "bounded"
            if np.isclose(a, C, atol=1e-6 * C, **room)
            else "free"
            for a in alpha
        ]

    assert exercises.sorter.check(by_isclose(rtol=0))
    for words in ("α = 1.999997 is", "rtol=0"):
        assert_wrong(exercises.sorter.check(by_isclose()), words)
    assert_wrong(exercises.sorter.check(sorter(lambda C: 0)), "A rounded α")
    assert_wrong(exercises.sorter.check(sorter(lambda C: 1e-6)), "Scale it with C")
    for wide in (1e-4, 1e-3):
        assert_wrong(exercises.sorter.check(sorter(lambda C, wide=wide: wide * C)), "too wide")
    assert_wrong(exercises.sorter.check(sorter(lambda C: 1e-7 * C)), "A rounded α")


def test_fewest():
    whole = labs.crowd()
    assert_allclose([*whole.w, *whole.b_interval], [1, 0, 0, 0])
    subsets = (rows for k in range(2, exercises.FEWEST + 1) for rows in combinations(range(8), k))
    verdicts = {rows: exercises.fewest.check(rows) for rows in subsets}
    best = [rows for rows, said in verdicts.items() if said or "fit is the same" in said.message]
    assert best == [(1, 3, 4, 6), (1, 3, 5, 6)]
    for rows, shares in zip(best, ([1 / 2, 3 / 4], [3 / 4, 1 / 2]), strict=True):
        assert exercises.fewest.check(set(rows))
        fit = soft_margin(whole.X[list(rows)], whole.y[list(rows)], 1)
        assert_allclose(fit.alpha, [1 / 4, 1, *shares])
    assert_wrong(exercises.fewest.check([1, 4, 5, 6]), "largest α")
    assert exercises.fewest.check([1, 4, 5, 6]).png
    assert_wrong(exercises.fewest.check([3, 5, 6]), "Row 1")
    assert_wrong(exercises.fewest.check([1, 3, 4, 5]), "cannot cancel")
    assert_wrong(exercises.fewest.check([1, 3, 4, 5, 6]), "one more")
    assert_wrong(exercises.fewest.check(range(8)), "outside the band")
    assert_wrong(exercises.fewest.check([1, 3]), "each class")
    assert_wrong(exercises.fewest.check([1, 8]), "from 0 to 7")
