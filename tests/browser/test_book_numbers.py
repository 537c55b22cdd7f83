"""How the web book reads what is typed in a box, and names the box."""

import re
from math import pi, sqrt
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

import svmviz_pages

CLEAR = {
    0.8 * sqrt(5): ["0.8√5", "0,8√5", "0.8 sqrt(5)", "4/√5", "4√5/5", "(4/5)√5", "⅘√5", "0.8·√5"],
    2 * sqrt(2): ["2√2", "2sqrt(2)", "2 × √2", "2np.sqrt(2)", "2^(3/2)", "√2³", "２√２", "2SQRT2"],
    sqrt(2) / 2: ["√2/2", "1/√2", "½√2", "√½", "√(1/2)", "2^-0.5", "math.sqrt(0,5)", "1/2*√2"],
    9: ["3(1+2)", "(1+2)(4−1)", "3²", "(-3)²", "√3√27", "18÷2", ".9e1", "९", "𝟡"],
    -1.5: ["−1.5", "–1,5", "-1½", "-1 ½", "－１．５", "-١٫٥", "\u200f-۱.۵", "-3⁄2", "-6×2⁻²"],
    -4: ["-2²", "-2^2"],
    1024: ["2¹⁰", "1024,0"],
    0.125: ["0,125", "⅛"],
    2 * pi: ["2π", "2pi", "2*np.pi"],
}
UNCLEAR = ["1/2√2", "1/2(3)", "1/2π", "√2π", "√1/2", "2^1/2", "2^3√2", "0·5", "2,600", "1/1,000"]
UNCLEAR += ["1.(6)", "0,1(6)"]
NO_NUMBER = [
    "1 1/2",
    "2.5½",
    "2₁",
    "②",
    "(3,2)",
    "1/2,1/2",
    "x^0",
    "(1)2",
    "√",
    "²",
    "1.000,5",
    "5%",
]


def test_a_number_is_read_as_it_was_meant_or_else_refused(read):
    source = (Path(svmviz_pages.__file__).parent / "js/numbers.js").read_text()
    with read("live") as reader:

        def readings(texts):
            script = (
                f"texts => {{ {source.replace('export ', '')} return texts.map(numberReading) }}"
            )
            return zip(texts, reader.page.evaluate(script, texts), strict=True)

        for value, texts in CLEAR.items():
            for text, reading in readings(texts):
                assert reading == {"value": pytest.approx(value)}, text
        for texts, words in [
            (UNCLEAR, "can be read in two ways"),
            (NO_NUMBER, "is not one number"),
        ]:
            for text, reading in readings(texts):
                assert reading.get("complaint", "").startswith(f"“{text}” {words}"), text


def test_a_pair_fills_its_row_and_a_wrong_answer_shows_how_it_was_read(read):
    with read("03_hard_margin") as reader:
        form = reader.page.locator('[data-name="exercises.doubled"] form')

        def answer(*texts):
            for box, text in zip(form.locator("input").all(), texts, strict=True):
                box.fill(text)
            box.press("Enter")
            return expect(form.get_by_role("status"))

        for pair in ("(0.25, 0.5)", "0,25; 0,5", "(0,25, 0,5)", "1/4,1/2"):
            answer(pair, "", "-2.5", "0.8√5").to_contain_text("Right.")
        answer("0,25", "", "-2.5", "0.8√5").to_contain_text("every box")
        answer("¼", "½", "-2.5", "√16/5").to_contain_text("1/‖w‖. “√16/5” was read as 0.8.")
        answer("¼", "½", "-2.5", "4/5√5").to_contain_text("Add brackets")


def test_no_box_is_named_in_python(book):
    rows = []
    for path in book.glob("[0-9]*.html"):
        rows += BeautifulSoup(path.read_text(), "html.parser").select(".book-exercise .book-row")
    assert rows
    for row in rows:
        names = [box["aria-label"] for box in row.select("[data-part]")]
        assert not re.search(r'_|"|True|False|list', " ".join([row.get_text(" "), *names]))
