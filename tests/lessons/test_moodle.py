"""The question bank for Moodle, read by someone else's parser and marked as Moodle marks."""

import base64
import hashlib
import html
import io
import math
import re
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, islice
from xml.etree import ElementTree

import numpy as np
import pytest
from moodle_xml_parser.cloze_logic import parse_cloze_gap_content
from moodle_xml_parser.parser import parse_file
from PIL import Image

from svmlessons.kit.rounding import close
from svmlessons.questions import ALL_KINDS, Sheets, figures, moodle
from svmlessons.questions.boxes import point_names
from svmlessons.questions.cloze import cloze_boxes
from svmlessons.questions.exact import Root
from svmlessons.questions.kinds import make_question
from svmlessons.questions.question import Part

SEED = "a seed for the tests"
each_kind = pytest.mark.parametrize("kind", ALL_KINDS)


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    path = tmp_path_factory.mktemp("moodle") / "bank.xml"
    Sheets(seed=SEED, kinds=ALL_KINDS).write_moodle(path, variants=1)
    return path


def drawn(kind):
    return make_question(kind, SEED, "moodle", 1)


def marks_of(part):
    return len(part.scheme) - len(part.written)


def element(path, name):
    (found,) = (e for e in ElementTree.parse(path).getroot() if e.findtext("name/text") == name)
    return found


def parts_with_boxes(bank, kind):
    """The parser takes LaTeX's braces for boxes of an unknown type."""
    (parsed,) = (q for q in parse_file(bank)["cloze"] if q.name == f"{kind} 001")
    gaps = iter(gap for gap in parsed.gaps if gap.sub_type != "UNKNOWN")
    parts = [part for part in drawn(kind).parts if marks_of(part)]
    paired = [(part, [next(gaps) for _ in entries(part.answer)]) for part in parts]
    assert next(gaps, None) is None
    return paired


def boxes_of(part, names=()):
    return [parse_cloze_gap_content(html.unescape(box)) for box in cloze_boxes(part, names, 1)]


def entries(answer):
    """What a student puts in each box."""
    if isinstance(answer, frozenset):
        return [", ".join(sorted(answer)) or "none"]
    values = answer if isinstance(answer, tuple) else [answer]
    return [value if isinstance(value, str) else float(value) for value in values]


def roundings(entry):
    """The entry, and the decimals on either side of it that the course takes for it."""
    if isinstance(entry, str):
        return [entry]
    sides = {side(entry * 10**k) / 10**k for k in (2, 3, 4) for side in (math.floor, math.ceil)}
    return [entry, *(typed for typed in sides - {entry} if close(typed, entry))]


def marked(gap, typed):
    """The percentage and the feedback of the first option that matches."""
    for option in gap.options:
        if gap.sub_type == "NUMERICAL":
            value, tolerance = map(float, option.answer.split(":"))
            matches = abs(typed - value) <= tolerance
        else:
            matches = typed == option.answer
        if matches:
            return option.score, html.unescape(option.feedback or "")
    assert gap.sub_type == "NUMERICAL", f"{typed} cannot be chosen"
    return 0, ""


def check_marking(part, gaps):
    for box, (gap, right) in enumerate(zip(gaps, entries(part.answer), strict=True)):
        assert {marked(gap, typed) for typed in roundings(right)} == {(100, "")}
        for mistake, message in part.mistakes:
            wrong = entries(mistake)[box]
            if wrong not in (right, pytest.approx(right)):
                for typed in roundings(wrong):
                    percent, feedback = marked(gap, typed)
                    assert percent == 0 and message in feedback


@each_kind
def test_right_answers_earn_the_marks_and_each_mistake_is_named(bank, kind):
    for part, gaps in parts_with_boxes(bank, kind):
        check_marking(part, gaps)


@each_kind
def test_other_variants_are_marked_as_well(kind):
    for question in islice(moodle.questions(kind, SEED), 1, 8):
        for part in question.parts:
            check_marking(part, boxes_of(part, point_names(question)))


@each_kind
def test_parts_weigh_as_in_the_mark_scheme_without_its_reasons(bank, kind):
    paired = parts_with_boxes(bank, kind)
    per_mark = {Fraction(sum(gap.sub_grade for gap in gaps), marks_of(p)) for p, gaps in paired}
    assert len(per_mark) == 1 and min(per_mark) > 0
    asked = element(bank, f"{kind} 001").findtext("questiontext/text")
    assert not re.search(r"\b(why|prove|and check)\b", re.sub(r"\{\d+:[A-Z]+:.*?\}", "", asked))


@pytest.mark.parametrize(
    ("answer", "accepted", "refused"),
    [
        (Root(Fraction(1, 2)), [0.71, 0.707, 0.70711], [0.7, 0.72, -0.71]),
        (Fraction(1, 8), [0.12, 0.13, 0.125], [0.1, 0.119, 0.131]),
        (Fraction(-1, 48), [-0.021, -0.0208], [-0.02, 0]),
        (2, [2], [1.9956, 2.001]),
        (0, [0], [0.001]),
    ],
)
def test_the_tolerance_is_no_wider_than_rounding_needs(answer, accepted, refused):
    (gap,) = boxes_of(Part("", "", answer, [], [], ""))
    assert {marked(gap, typed)[0] for typed in accepted} == {100}
    assert {marked(gap, typed)[0] for typed in refused} == {0}


def test_a_number_that_was_cut_short_is_called_close():
    (gap,) = boxes_of(Part("", "", Fraction(2, 3), [], [], ""))
    assert "close" in marked(gap, 0.66)[1]
    assert marked(gap, 0.6) == (0, "")


def test_the_width_of_a_box_is_no_clue(bank):
    gaps = [gap for kind in ALL_KINDS for _, gaps in parts_with_boxes(bank, kind) for gap in gaps]
    numerical = [gap for gap in gaps if gap.sub_type == "NUMERICAL"]
    assert len({max(option.answer.index(":") for option in gap.options) for gap in numerical}) == 1


def test_feedback_in_one_box_says_which_whole_answer_it_is_for():
    mistakes = [((1, 5), "The first is right."), ((4, 5), "Both are off.")]
    first, second = boxes_of(Part("", "", (1, 2), [], [], "", mistakes))
    assert marked(first, 1) == (100, "")
    assert marked(second, 5)[1] == (
        "If your whole answer is (1, 5): The first is right. "
        "If your whole answer is (4, 5): Both are off."
    )


@pytest.mark.parametrize("right", ["", "Q", "PR", "PQR"])
def test_only_the_right_set_of_points_earns_anything(right):
    (gap,) = boxes_of(Part("", "", frozenset(right), [], [], ""), list("PQR"))
    sets = [frozenset(chosen) for size in range(4) for chosen in combinations("PQR", size)]
    earned = {chosen: marked(gap, *entries(chosen))[0] for chosen in sets}
    assert earned == dict.fromkeys(sets, 0) | {frozenset(right): 100}


def test_feedback_cannot_end_its_box_or_become_markup():
    message = "0 <i> α & {a~c} #1 &lt; \\"
    (box,) = cloze_boxes(Part("", "", 1, [], [], "", [(2, message)]), [], 1)
    assert box.count("}") == 1 and "\\" not in box
    stored = html.unescape(parse_cloze_gap_content(box).options[1].feedback)
    assert "<" not in stored and html.unescape(stored) == message


@each_kind
def test_formulas_are_for_mathjax_and_the_solution_is_only_in_the_feedback(bank, kind):
    question = element(bank, f"{kind} 001")
    asked, solved = (
        question.findtext(f"{tag}/text") for tag in ("questiontext", "generalfeedback")
    )
    assert "$" not in asked + solved
    assert asked.count(r"\(") == asked.count(r"\)") > 0
    assert "Answer:" not in asked
    assert ("1/2 or sqrt(2)" in asked) == (":NUMERICAL:" in asked)
    assert solved.count("Answer:") == len(parts_with_boxes(bank, kind))


@pytest.mark.parametrize(("tag", "solved"), [("questiontext", False), ("generalfeedback", True)])
def test_each_figure_is_in_its_place(bank, tag, solved):
    for kind in ALL_KINDS:
        field = element(bank, f"{kind} 001").find(tag)
        shown = re.findall(r'src="@@PLUGINFILE@@/(.*?)"', field.findtext("text"))
        assert shown == [file.get("name") for file in field.iter("file")]
        assert len(shown) == drawn(kind).has_figure(solved=solved)
    embedded = base64.b64decode(element(bank, "hard margin 001").findtext(f"{tag}/file"))
    (original,) = figures.pictures(drawn("hard margin"), "w", solved=solved)
    small, full = (
        np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), int) for png in (embedded, original)
    )
    assert abs(small - full).max() < 64 and len(embedded) < len(original) / 2


def test_the_notation_is_the_sheets(tmp_path):
    Sheets(seed=SEED, kinds="distance", notation="theta").write_moodle(tmp_path / "bank.xml", 1)
    text = " ".join(
        text.text for text in element(tmp_path / "bank.xml", "distance 001").iter("text")
    )
    assert r"\theta_0" in text and "The score includes θ₀." in text
    assert not re.search(r"(?<![\w<\\/])[wb](?![\w-])", text)


@pytest.mark.parametrize("course", ["ML 2026/27", "/a//b/", "<b>R&D</b> ]]> 王伟\x00", "$system$"])
def test_each_kind_has_a_category_under_one_for_the_course(tmp_path, course):
    sheets = Sheets(seed=SEED, kinds=["smo", "pegasos", "smo"], course=course, title="")
    sheets.write_moodle(tmp_path / "bank.xml", 2)
    found = []
    for question in ElementTree.parse(tmp_path / "bank.xml").getroot():
        if question.get("type") == "category":
            path = question.findtext("category/text")
            assert "<" not in path
            names = re.findall(r"(?:[^/]|/{2,})+", path)
            found.append([html.unescape(name.strip().replace("//", "/")) for name in names])
        else:
            found.append(question.findtext("name/text"))
    parent = ["top", course.removesuffix("\x00")]
    assert found == [
        *([*parent, "smo"], "smo 001", "smo 002"),
        *([*parent, "pegasos"], "pegasos 001", "pegasos 002"),
    ]


@pytest.mark.parametrize("kind", ["valid kernel", "feature map"])
def test_even_the_smallest_kinds_fill_a_category_without_repeats(kind):
    variants = islice(moodle.questions(kind, SEED), moodle.MOST_VARIANTS)
    wordings = {(*q.setup, *(part.ask for part in q.parts)) for q in variants}
    assert len(wordings) == moodle.MOST_VARIANTS


def test_a_seed_keeps_its_questions():
    variants = [q for kind in ALL_KINDS for q in islice(moodle.questions(kind, 2027), 3)]
    variants += islice(moodle.questions("valid kernel", 2027), 100)  # past some repeats
    numbers = [re.findall(r"-?\d+", repr(question.setup)) for question in variants]
    answers = [entries(part.answer) for question in variants for part in question.parts]
    assert hashlib.sha256(repr((numbers, answers)).encode()).hexdigest()[:16] == "a0403041ae8e5bc0"


def test_the_bank_gives_away_no_exam_of_the_same_seed():
    sheets = Sheets(seed=SEED, kinds="slack")
    exam = {sheets.questions(variant)[0].case for variant in range(1, 6)}
    assert exam.isdisjoint(q.case for q in islice(moodle.questions("slack", SEED), 5))


def test_a_random_seed_is_kept_beside_the_bank_and_makes_it_again(tmp_path, capsys):
    replace(Sheets(), kinds="smo").write_moodle(tmp_path / "quiz.xml", 2)
    seed, written = (tmp_path / "quiz-seed.txt").read_text(), (tmp_path / "quiz.xml").read_bytes()
    printed = capsys.readouterr().out
    assert "smo: .. 6 marks each." in printed and "quiz-seed.txt secret" in printed
    assert seed not in printed and seed.encode() not in written
    Sheets(seed=seed, kinds="smo").write_moodle(tmp_path / "again.xml", 2)
    assert (tmp_path / "again.xml").read_bytes() == written


@pytest.mark.parametrize("name", ["bank.xml", "bank-seed.txt"])
def test_no_file_is_replaced(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(ValueError, match=f"{name} exists"):
        Sheets(kinds="smo").write_moodle(tmp_path / "bank.xml")
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {name: "mine"}


@pytest.mark.parametrize(
    ("options", "name", "variants", "message"),
    [
        ({"seed": "change me"}, "bank.xml", 1, "printed in the course"),
        ({"title": "x" * 256}, "bank.xml", 1, "Shorten"),
        ({}, "bank", 1, r"ends in \.xml"),
        ({}, "bank.xml", 0, "whole number"),
        ({}, "bank.xml", 501, "at most 500"),
    ],
)
def test_bad_input_is_refused_before_any_work(tmp_path, capsys, options, name, variants, message):
    with pytest.raises(ValueError, match=message):
        Sheets(kinds="smo", **options).write_moodle(tmp_path / name, variants)
    assert not any(tmp_path.iterdir()) and not capsys.readouterr().out
