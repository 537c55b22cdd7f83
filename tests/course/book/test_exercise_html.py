"""The names of an exercise and of its boxes, and the front page's list of exercises."""

import json

import pytest
from bs4 import BeautifulSoup
from markupsafe import Markup

from svmviz_course.book import answer_form
from svmviz_course.book.exercises import catalogue, exercise_html

LINKS = {"folder": "", "live": "live.html"}


def html(code="exercises.norm.check(answer)", **described):
    exercise = {"hints": [], "solution": "", "in_lab": False} | described
    return exercise_html(exercise, code, LINKS, Markup)


def listed(**pages):
    return json.loads(BeautifulSoup(catalogue(pages), "html.parser").div["data-chapters"])


def test_an_exercise_goes_by_its_name_and_a_new_answer_makes_a_new_judge():
    def norm(right, **others):
        return html(parts=[{"label": "", "right": [right]}], **others)

    code = html("# exercises.old.check(f)\nexercises.recode.check(f)")
    found = listed(a=code + norm(5), b=norm(5, hints=["New."]), c=norm(13), d="<p>None.</p>")
    assert list(found) == ["a", "b", "c"]
    assert found["a"] == [{"name": "exercises.recode", "judge": ""}, *found["b"]]
    assert found["b"][0]["name"] == found["c"][0]["name"] == "exercises.norm"
    assert found["b"][0]["judge"] not in ("", found["c"][0]["judge"])


def test_an_exercise_in_a_lab_is_checked_only_if_it_is_recorded():
    recorded = {"lab": "'\"><b>"}
    page = BeautifulSoup(html(in_lab=True, recorded=recorded), "html.parser")
    assert json.loads(page.form["data-in-lab"]) == recorded
    assert not page.select("b, .book-done")
    page = BeautifulSoup(html(in_lab=True), "html.parser")
    assert page.select(".book-done")
    assert not page.form


@pytest.mark.parametrize(
    ("label", "code", "expected"),
    [
        ("", "best_alpha = ...  # at most C", ("best α", "at most C")),
        ("", "xi_12 = ...  # a list of one number", ("ξ₁₂", "")),
        ("", "maximum = ...", ("maximum", "")),
        ("w1", "", ("w₁", "")),
        ("y·f = 0.4", "", ("y·f = 0.4", "")),
        ("svm norm", '"svm norm": ...,  # True or False', ("SVM norm", "")),
    ],
)
def test_a_box_is_named_in_words_and_symbols(label, code, expected):
    (row,) = answer_form.rows([{"label": label, "right": [0]}], code)
    assert (row.label, row.remark) == expected
