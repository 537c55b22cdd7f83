"""Each lecture, given with the page keys alone, and then printed."""

import re

import pytest
from playwright.sync_api import expect

from svmviz_course.course import find, read
from tests.browser.driver import COURSE, Slides
from tests.browser.labs import drag, picture_faults, slider

expect.set_options(timeout=60_000)
LETTERS = "[...document.querySelectorAll('math mi')].map(letter => letter.textContent)"


@pytest.fixture(
    scope="module",
    params=[("lecture-1", "w"), ("lecture-2", "theta"), ("lecture-3", "w")],
    ids="-".join,
)
def deck(browser, request):
    name, notation = request.param
    with Slides(browser, name, "--notation", notation, reduced_motion="reduce") as opened:
        opened.cells, opened.notation = read(find(name, COURSE)).cells, notation
        yield opened


def press(deck, key):
    deck.page.keyboard.press(key)
    return deck.at_rest()


def page_number(deck):
    return int(deck.page.locator(".slide.current").get_attribute("data-page"))


def test_the_remote_alone_gives_it(deck):
    page, faults, votes, steps = deck.show(1), [], 0, 0
    for number in range(1, deck.count + 1):
        assert page_number(deck) == number
        faults += deck.faults()
        lab, answer = page.locator(".svmviz"), page.locator("blockquote")
        if page.locator(".hide-solution").count():
            expect(lab).to_contain_text("The solution is hidden")
        if answer.count():
            expect(answer).to_be_hidden()
            votes += 1
        for _ in range(page.locator(".fragment").count()):
            press(deck, "PageDown")
        assert answer.count() == answer.locator("visible=true").count()
        for step in range(lab.evaluate("lab => lab.tour.steps") if lab.count() else 0):
            expect(lab.locator(".svmviz-said")).to_have_count(min(step, 1))
            press(deck, "PageDown")
            expect(lab.locator("[data-action=tour]")).to_contain_text(f"{step + 1}/")
            faults += [
                f"{number}, step {step + 1}: {f}" for f in deck.faults() + picture_faults(lab)
            ]
            steps += 1
        assert page_number(deck) == number
        press(deck, "PageDown")
    assert faults + deck.problems() == []
    assert votes >= 2 and steps >= 30


def test_a_tour_goes_back_is_skipped_and_starts_afresh_and_its_lab_stays_live(deck):
    pages = deck.page.locator(".slide:has(.hide-solution):has(.svmviz-control-C)")
    number = int(pages.first.get_attribute("data-page"))
    deck.show(number - 1)
    lab = press(deck, "Shift+PageDown").locator(".svmviz")
    for key, words in (
        ("PageDown", "1/"),
        ("PageDown", "2/"),
        ("PageUp", "1/"),
        ("PageUp", "Show"),
    ):
        press(deck, key)
        expect(lab.locator("[data-action=tour]")).to_contain_text(words)
    expect(lab).to_contain_text("The solution is hidden")
    press(deck, "PageDown")
    drag(slider(lab), (200, 0))
    expect(lab.locator(".svmviz-said")).to_have_count(0)
    press(deck, "PageDown")
    expect(lab.locator(".svmviz-said")).to_have_count(1)
    press(deck, "Shift+PageDown")
    assert page_number(deck) == number + 1
    expect(deck.show(number)).to_contain_text("The solution is hidden")


def test_the_class_sees_one_notation(deck):
    letters = set(deck.page.evaluate(LETTERS))
    ours, theirs = {"w", "b", "ξ"}, {"θ", "ζ"}
    used, unused = (ours, theirs) if deck.notation == "w" else (theirs, ours)
    assert len(letters & used) >= 2 and not letters & unused
    assert "subject to" in deck.page.locator("main").text_content().replace("\xa0", " ")


def test_notes_are_in_their_own_window_which_follows_and_takes_the_remote(deck):
    deck.show(6)
    assert "Minute" not in deck.page.locator("body").inner_text()
    with deck.page.expect_popup() as opened:
        deck.page.get_by_role("button", name="Notes").click()
    notes = opened.value
    expect(notes.locator("section", has_text="Minute")).to_have_count(deck.count)
    expect(notes.locator(".current h2")).to_contain_text("6.")
    notes.keyboard.press("Shift+PageDown")
    expect(notes.locator(".current h2")).to_contain_text("7.")
    assert page_number(deck) == 7
    assert notes.locator("math").count() > 20
    deck.show(deck.page.locator(".slide:has(.lab)").last.get_attribute("data-page"))
    said = press(deck, "PageDown").locator(".svmviz-said").inner_text()
    expect(notes.locator("header")).to_contain_text(
        re.compile(rf"Step 1 of \d\. {re.escape(said)}")
    )
    notes.close()


def test_print_gives_a_page_for_each_slide_and_a_picture_for_each_lab(deck):
    deck.page.set_viewport_size({"width": 900, "height": 1000})
    deck.show(3)
    pdf = deck.page.pdf(prefer_css_page_size=True)
    assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == deck.count
    deck.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    overflows = "slides => slides.filter(s => s.firstChild.offsetHeight > s.clientHeight).length"
    assert deck.page.locator(".slide").evaluate_all(overflows) == 0
    labs = sum("Lab (" in str(cell.get("outputs")) for cell in deck.cells)
    pictures = [each.bounding_box() for each in deck.page.locator(".handout img").all()]
    assert len(pictures) == labs and all(box["height"] > 400 for box in pictures)
    expect(deck.page.locator(".svmviz:visible, .cell:not(:visible)")).to_have_count(0)
    deck.page.evaluate("dispatchEvent(new Event('afterprint'))")

    deck.page.set_viewport_size({"width": 1920, "height": 1080})
    for number in range(1, deck.count + 1):
        deck.show(number)
        assert deck.faults() == [], number
    deck.page.set_viewport_size({"width": 1280, "height": 720})
