"""The web book's practice page, against the judge of the practice notebook."""

import re
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from svmlessons.kit.exercise import Unfinished, Wrong
from svmlessons.questions import ALL_KINDS
from svmlessons.questions.problems import Problem
from svmviz_course.book.practice.sets import questions, slug
from tests.browser.book import PHONE, Reader
from tests.browser.labs import barriers
from tests.lessons.exercises.answers import near_misses

ATTEMPT = (Path(__file__).parent / "book_practice.js").read_text()
FITS = "document.documentElement.scrollWidth <= visualViewport.width"


def listed(answer):
    """An answer as a list of numbers, of categories, or of the names of points."""
    if isinstance(answer, frozenset):
        return sorted(answer)
    entries = answer if isinstance(answer, tuple) else [answer]
    return [each if isinstance(each, str) else float(each) for each in entries]


def answers_to_try(part, names, turn):
    """Each set takes its turn at a share of the near misses."""
    right = listed(part.answer)
    given = [right, *(listed(slip) for slip, _ in part.mistakes)]
    if isinstance(part.answer, frozenset):
        changes = [(), *combinations(names, 1), *combinations(names, 2)]
        misses = [[], *(sorted(part.answer ^ set(change)) for change in changes)]
    elif isinstance(right[0], str):
        misses = [
            [*right[:k], category, *right[k + 1 :]]
            for k in range(len(right))
            for category in ("non-SV", "free", "bounded")
        ]
    else:
        misses = [np.round(each, digits).tolist() for each in given for digits in (1, 2)]
        misses += [miss.tolist() for miss in near_misses(right)]
        misses += [[value + 17 for value in right]] * 3
    return given + misses[turn % 3 :: 3]


def in_the_notebook(problem, part, answer):
    """What is said of a wrong answer, or "" for a right one."""
    try:
        problem.judge({part.key: answer})
    except Wrong as wrong:
        return re.sub(r"^Part \(\w+\): ", "", str(wrong))
    except Unfinished:
        return ""


@pytest.fixture(scope="module")
def from_a_folder(browser, book):
    with Reader(browser, (book / "practice.html").as_uri()) as reader:
        yield reader


@pytest.mark.parametrize("kind", ALL_KINDS)
def test_every_set_is_judged_as_in_the_notebook(from_a_folder, kind):
    for number, question in enumerate(questions(kind), 1):
        problem, names = Problem(question), [point.name for point in question.case.points]
        attempts = [
            (k, answer)
            for k, part in enumerate(question.parts)
            for answer in answers_to_try(part, names, number)
        ]
        shown = from_a_folder.page.evaluate(ATTEMPT, [f"{slug(kind)}/{number}", attempts])
        for (k, answer), said in zip(attempts, shown, strict=True):
            if fault := in_the_notebook(problem, question.parts[k], answer):
                assert said == f"Not yet. {fault}", (number, k, answer)
            else:
                assert said.startswith("Right."), (number, k, answer)
    assert from_a_folder.problems() == []


def parts(page):
    return page.locator(".book-part:visible")


def give(form, answer):
    if isinstance(answer, frozenset):
        for name in sorted(answer) or ["none"]:
            form.get_by_label(name, exact=True).check()
        return
    for k, entry in enumerate(listed(answer)):
        box = form.locator("[data-part]").nth(k)
        if isinstance(entry, str):
            box.select_option(label=entry)
        else:
            box.fill(f"{entry:.3f}")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def test_work_is_kept_and_new_numbers_are_the_next_set(read):
    question = questions("slack")[19]
    slip, message = question.parts[2].mistakes[0]
    with read("practice") as reader:
        page = reader.page
        page.goto(f"{page.url}#slack/20")
        give(parts(page).nth(1), question.parts[1].answer)
        press(page, "Check (ii)")
        give(parts(page).nth(2), slip)
        page.keyboard.press("Enter")
        parts(page).nth(2).get_by_text("Hint", exact=True).click()
        page.wait_for_function("Object.values(localStorage).join().includes('\"hint 2\":true')")
        parts(page).nth(3).locator("input").fill("<b>half")
        page.reload()
        verdicts = ["", "Right.", f"Not yet. {message}", ""]
        expect(parts(page).get_by_role("status")).to_have_text(verdicts)
        expect(parts(page).locator("details[open]")).to_contain_text(["Add up the slacks"])
        press(page, "Check (iv)")
        expect(parts(page).nth(3)).to_contain_text("“<b>half” is not one number")
        for k in (0, 2, 3):
            give(parts(page).nth(k), question.parts[k].answer)
            page.keyboard.press("Enter")
        expect(page.get_by_text("This set is done.")).to_be_visible()
        expect(page.get_by_role("link", name="Chapter 04")).to_have_attribute(
            "href", "04_slack.html"
        )

        press(page, "New numbers")
        expect(page.get_by_role("heading", name="Slack and the objective, set 1")).to_be_focused()
        assert page.url.endswith("#slack/1")
        expect(parts(page).get_by_role("status")).to_have_text([""] * 4)
        page.get_by_role("link", name="All problems").click()
        expect(page.locator("#slack")).to_contain_text("1 of 20 done")

        page.goto(page.url + "slack/20")
        expect(page.get_by_text("This set is done.")).to_be_visible()
        page.once("dialog", lambda dialog: dialog.accept())
        press(page, "Clear this set")
        expect(parts(page).get_by_role("status")).to_have_text([""] * 4)
        assert reader.problems() == []


def start_exam(page, *kinds):
    page.get_by_role("link", name="Mock exam").click()
    boxes = page.locator("[data-start] input")
    for k, kind in enumerate(ALL_KINDS if kinds else ()):
        boxes.nth(k).set_checked(kind in kinds)
    press(page, "Start the exam")
    expect(page.get_by_role("button", name="Hand in")).to_be_visible()


def test_a_right_exam_gets_every_mark_but_those_for_reasoning(read):
    with read("practice") as reader:
        page = reader.page
        start_exam(page, "hard margin", "categories", "valid kernel")
        paper = [questions(kind)[-1] for kind in ("hard margin", "categories", "valid kernel")]
        for k, part in enumerate(part for question in paper for part in question.parts):
            give(parts(page).nth(k), part.answer)
        press(page, "Hand in")
        expect(page.locator("[data-total]")).to_have_text("You have 13 of 16 marks.")
        expect(page.get_by_text("Every answer is right.")).to_be_visible()
        for claim in ("a reason why no band is wider", "the check", "the proof"):
            page.get_by_label(f"One mark for {claim}").check()
        page.reload()
        expect(page.locator("[data-total]")).to_have_text("You have 16 of 16 marks.")
        assert reader.problems() == []


@pytest.mark.parametrize("options", [{}, PHONE | {"dark": True}], ids=["desk", "phone"])
def test_a_half_right_exam_survives_a_reload_and_is_marked_by_part(read, options):
    slack, penalty = questions("slack")[-1].parts, questions("lambda")[-1].parts
    slip, message = slack[2].mistakes[0]
    with read("practice", **options) as reader:
        page = reader.page
        start_exam(page, "slack", "lambda")
        for k, answer in {0: slack[0].answer, 2: slip, 4: penalty[0].answer, 6: 987}.items():
            give(parts(page).nth(k), answer)
            page.keyboard.press("Enter")
        parts(page).nth(3).locator("input").fill("two")
        parts(page).nth(6).locator("textarea").fill("Because </textarea> n.")
        assert page.locator(".book-verdict:visible, [data-view=exam] details").count() == 0
        page.reload()
        expect(parts(page).nth(6).locator("textarea")).to_have_value("Because </textarea> n.")

        press(page, "Hand in")
        doubts = ["Question 1 (iv): “two” is not", "1 (ii): No answer.", "2 (ii): No answer."]
        expect(page.locator("[data-doubts] li")).to_contain_text(doubts)
        assert page.locator("[data-total], .book-right, .book-wrong").count() == 0
        assert barriers(page.locator("article")) == []
        page.get_by_role("link", name="Question 1 (iv)").click()
        expect(parts(page).nth(3).locator("input")).to_be_focused()
        give(parts(page).nth(3), slack[3].answer)
        press(page, "Hand in")
        press(page, "Hand in anyway")

        expect(page.locator("[data-total]")).to_have_text("You have 7 of 14 marks.")
        marks = ["3 of 3", "0 of 1", "0 of 2", "2 of 2", "2 of 2", "0 of 3", "0 of 1"]
        expect(parts(page).get_by_role("status")).to_contain_text(marks)
        expect(parts(page).nth(2)).to_contain_text(f"Wrong. {message}")
        expect(parts(page).nth(2).get_by_text("Answer:")).to_be_visible()
        expect(parts(page).nth(2).locator("input")).not_to_be_editable()
        assert page.locator(".book-claim").count() == 0  # its one mark needs the value too
        revise = ["against", "Slack and the objective: read Chapter 04, then practise."]
        expect(page.locator("[data-revise] li")).to_contain_text(revise)
        assert page.evaluate(FITS)
        assert barriers(page.locator("article")) == []
        assert reader.problems() == []


def test_an_empty_exam_gets_nothing_and_the_next_has_other_numbers(read):
    with read("practice") as reader:
        page = reader.page
        start_exam(page)
        assert reader.bytes_loaded() < 1e6
        first = page.locator("[data-view=exam] [data-sheet]").inner_text()
        other_tab = reader.context.new_page()
        other_tab.goto(page.url)
        parts(other_tab).first.wait_for()
        press(page, "Hand in")
        press(page, "Hand in anyway")
        expect(page.locator("[data-total]")).to_have_text("You have 0 of 46 marks.")
        expect(page.locator("[data-revise] li")).to_have_count(8)

        give(parts(other_tab).first, questions("distance")[-1].parts[0].answer)
        expect(other_tab.get_by_text("changed in another tab")).to_be_visible()
        expect(other_tab.locator("[data-total]")).to_have_text("You have 0 of 46 marks.")

        press(page, "Start the exam")
        expect(page.get_by_role("button", name="Hand in")).to_be_visible()
        assert page.locator("[data-view=exam] [data-sheet]").inner_text() != first
        assert reader.problems() == []


def test_a_link_opens_a_light_page_that_fits_a_phone(read):
    with read("practice", **PHONE, dark=True) as reader:
        page = reader.page
        address = page.url
        for kind in ALL_KINDS:
            page.goto(f"{address}#{slug(kind)}/7")
            expect(parts(page).first).to_be_visible()
            page.wait_for_function("!document.querySelector('[inert]')")
            if kind == ALL_KINDS[0]:
                assert reader.bytes_loaded() < 1e6
            page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
            page.evaluate("""() => Promise.all([...document.images].map(
                image => Object.assign(image, { loading: "eager" }).decode()))""")
            assert page.evaluate(FITS), kind
            if kind in ("hard margin", "categories"):
                assert barriers(page.locator("article")) == []
        for damaged in ("slack/21", "slack/../x", "constructor", "<img src=x>", "%E0%A4"):
            page.goto(f"{address}#")
            expect(page.get_by_text("This link names no problem")).to_have_count(0)
            page.goto(f"{address}#{damaged}")
            expect(page.get_by_text("This link names no problem")).to_be_visible()
        assert reader.problems() == []


@pytest.mark.parametrize(
    "script",
    [
        "Storage.prototype.setItem = () => { throw new Error('refused') }",
        """Storage.prototype.getItem = ((get) => function (key) {
            const damaged = '{"number": 1, "questions": [3], "part 0": {"values": 5}, "smo": []}';
            return get.call(this, key) ?? (key.includes("practice") ? damaged : null);
        })(Storage.prototype.getItem)""",
    ],
    ids=["refused", "damaged"],
)
def test_it_works_without_sound_storage(read, script):
    with read("practice") as reader:
        page = reader.page
        page.add_init_script(script)
        page.reload()
        page.get_by_role("link", name="A step of SMO").click()
        give(parts(page).first, questions("smo")[0].parts[0].answer)
        page.keyboard.press("Enter")
        expect(parts(page).first).to_contain_text("Right.")
        assert page.get_by_text("does not let the book keep").is_visible() == ("refused" in script)
        page.go_back()
        start_exam(page, "pegasos")
        give(parts(page).first, questions("pegasos")[-1].parts[0].answer)
        press(page, "Hand in")
        press(page, "Hand in anyway")
        expect(page.locator("[data-total]")).to_have_text("You have 2 of 4 marks.")
        assert reader.problems() == []


def test_a_set_that_cannot_be_loaded_says_so(read):
    with read("practice") as reader:
        reader.page.route("**/smo-1.js", lambda route: route.abort())
        reader.page.get_by_role("link", name="A step of SMO").click()
        expect(reader.page.get_by_text("could not be loaded")).to_be_visible()
