"""Each comparison of methods: its stored result against a refit, and its text against both."""

import json
import re
import subprocess
import sys

import nbformat
import numpy as np
import pytest
from scipy.stats import binomtest

from svmlessons.kit import mistakes
from svmlessons.which_line import data, digits, rivals
from tests.lessons.test_claims import COURSE, prose

STORED = json.loads(digits.STORED.read_text(encoding="utf-8"))
RECORDS = STORED["rivals"]


def could_be_chance(one, other):
    """The sign test, on the cases in which only one of two methods fails."""
    return binomtest(one, one + other).pvalue > 0.05


def alike(first, second):
    one, other = (set(RECORDS[name]["wrong"]) for name in (first, second))
    return could_be_chance(len(one - other), len(other - one))


@pytest.mark.parametrize("name", RECORDS)
def test_the_stored_contest_agrees_with_a_refit(name):
    """The curved logistic fit is slow, so it is tried on one fold. Versions may differ a little."""
    record = RECORDS[name]
    folds = [0] if name == "logistic, curved" else range(len(rivals.FOLDS))
    held = {row for fold in folds for row in rivals.FOLDS[fold][1]}
    refit = {row for fold in folds for row in rivals.wrong_rows(name, record["C"], fold)}
    assert refit and len(refit ^ (held & set(record["wrong"]))) <= 1


def test_every_rival_had_the_same_settings_and_its_best_is_not_cut_off():
    assert list(RECORDS) == list(rivals.rivals(1)) and STORED["images"] == len(rivals.DIGIT)
    assert (rivals.PIXELS[:15] == STORED["samples"]).all()
    for name, record in RECORDS.items():
        errors = dict(zip(rivals.SETTINGS, record["errors"], strict=True))
        assert digits.errors()[name] == errors[record["C"]] == min(errors.values())
        assert record["C"] in rivals.SETTINGS[1:-1]


def test_the_kernel_wins_and_not_the_hinge():
    errors = digits.errors()
    for loss in ("logistic", "SVM"):
        assert errors[f"{loss}, curved"] < errors[f"{loss}, flat"]
    assert alike("logistic, flat", "SVM, flat") and alike("logistic, curved", "SVM, curved")
    assert not alike("SVM, flat", "SVM, curved") and not alike("logistic, flat", "logistic, curved")


def test_the_text_quotes_the_stored_contest():
    logistic, svm, curved_logistic, curved_svm = digits.errors().values()
    notebook, lecture = prose("01"), prose("lectures/lecture-1")
    assert f"makes {logistic} errors and the SVM makes {svm}." in notebook
    assert f"they make {curved_logistic} and {curved_svm}." in notebook
    assert f"{svm} against {logistic} when flat" in lecture
    assert f"{curved_svm} against {curved_logistic} when curved" in lecture
    assert f"reads {1 - curved_svm / STORED['images']:.0%} of" in lecture
    assert len(rivals.SETTINGS) == 6 and "six settings" in notebook and "six settings" in lecture


def test_what_the_text_says_of_the_fifty_training_sets():
    logistic, svm = (
        np.array(
            [mistakes(data.fits(k)[name], *data.new_points(k)).sum() for k in data.TRAINING_SETS]
        )
        for name in ("logistic", "SVM")
    )
    assert 2 * logistic.mean() < svm.mean()
    for text in (prose("01"), prose("lectures/lecture-1")):
        assert f"{logistic.mean():.1f} against {svm.mean():.1f}" in text


def test_13_reports_the_contest_that_nbval_reruns():
    cells, text = nbformat.read(COURSE / "13_handwritten_digits.ipynb", 4).cells, prose("13")
    printed = "".join(output.get("text", "") for c in cells for output in c.get("outputs", []))
    errors = {name: int(n) for name, n in re.findall(r"(?m)^(\D+?) +(\d+) errors", printed)}
    assert f"fewest errors: {errors['RBF SVM']} of 899" in text and "899 to test on" in printed
    assert min(errors, key=errors.get) == "RBF SVM"
    assert f"{errors['logistic regression']} against {errors['linear SVM']}." in text
    counts = [(int(a), int(b)) for a, b in re.findall(r"only \D+(\d+), only \D+(\d+)", printed)]
    assert [could_be_chance(*count) for count in counts] == [False, False, True, True]
    assert re.findall(r"are (\d+) and (\d+)", text) == [(str(a), str(b)) for a, b in counts]


def test_the_lectures_show_the_digits_without_loading_scikit_learn():
    program = """
import sys
from svmlessons.handwritten_digits import labs
from svmlessons.which_line import digits
digits.contest(), labs.weights().figure(), labs.grid().figure()
assert "sklearn" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True, cwd=COURSE)
