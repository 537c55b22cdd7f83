"""The HTML sheets, printed by a browser and read back from the PDF.

Needs pdftotext, and fonts for Arabic and Chinese, which .ci/run installs.
"""

import re
import subprocess
import unicodedata

import pytest

from svmlessons.questions import ALL_KINDS, Sheets

ARABIC = "محمد"
NAMES = ["Nguyễn Şahin", "Παπαδόπουλος Иванова", "王伟 <i>$x$</i> &amp;", f"{ARABIC} 24-017"]


@pytest.fixture
def page(browser):
    page = browser.new_page(offline=True)
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert errors == []


def show(page, path):
    page.goto(path.as_uri())
    page.wait_for_selector(".paper-ready")


def printed(page, paper="Letter"):
    """The text of each page. What falls off the paper is not in it."""
    command = ["pdftotext", "-layout", "-", "-"]
    text = subprocess.check_output(command, input=page.pdf(format=paper)).decode()
    return unicodedata.normalize("NFKC", text).split("\f")[:-1]


def by_student(pages):
    """Checks that every page is numbered, and that every student starts a sheet of paper."""
    students = []
    while pages:
        count = int(re.search(r"age 1 of (\d+)", pages[0])[1])
        own, pages = pages[:count], pages[count:]
        assert count % 2 == 0 and len(own) == count
        assert all(f"age {k} of {count}" in text for k, text in enumerate(own, 1))
        students.append(own)
    return students


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_student_gets_whole_sheets_of_paper_with_their_name(page, tmp_path, paper):
    Sheets(seed="sesame", kinds=["hard margin", "smo"], title="<b>Exam").write_class(
        tmp_path, NAMES
    )
    show(page, tmp_path / "sheets.html")
    assert page.inner_text(".paper-warning") == ""
    students = by_student(printed(page, paper))
    for variant, (name, pages) in enumerate(zip(NAMES, students, strict=True), 1):
        assert "<b>Exam" in pages[0]
        for text in pages:
            header = text.strip().splitlines()[0]
            assert f"Variant {variant}," in header
            assert all(word in header for word in name.split())
    assert "sesame" not in (tmp_path / "sheets.html").read_text("utf-8")


def test_every_part_of_every_kind_is_printed_inside_its_page(page, tmp_path):
    sheets = Sheets(seed="sesame", kinds=ALL_KINDS, notation="theta")
    questions = sheets.questions(1)  # a homework's have the same number of parts
    sheets.write_homework(tmp_path, ["s1"])
    show(page, tmp_path / "solutions.html")
    (pages,) = by_student(printed(page))
    text = "".join(pages)
    assert text.count("One mark for") == sum(len(question.parts) for question in questions)
    assert "seed sesame" in text and "θ" in text and not re.search(r"Variant|[$\\]", text)
    page.emulate_media(media="print")
    overflows = "p => p.scrollHeight > p.clientHeight || p.scrollWidth > p.clientWidth"
    assert page.eval_on_selector_all(".paper-page", f"all => all.filter({overflows}).length") == 0
    assert page.locator(".paper-shrunk").count() == 0


def test_nothing_in_a_lecturers_template_is_lost(page, tmp_path):
    (tmp_path / "mine.html.jinja").write_text(
        """Loose <b>words</b> for << name >>
        <section style="padding: 5mm">
        <% for k in range(70) %><p>line<< k >>.</p><% endfor %></section>
        <section><p>Together</p><p style="height: 150mm"></p><p>still</p></section>
        <div><% for k in range(90) %><p>tall<< k >>.</p><% endfor %></div>
        <table style="white-space: nowrap"><tr><td><< "wide " * 60 >>end</td></tr></table>"""
    )
    sheets = Sheets(seed=1, kinds="smo", templates=tmp_path / "mine.html.jinja")
    sheets.write_class(tmp_path / "out", ["Al"])
    show(page, tmp_path / "out/sheets.html")
    (pages,) = by_student(printed(page))
    text = "".join(pages)
    assert "Loose words for Al" in text and "wide end" in text
    assert re.findall(r"(?:line|tall)(\d+)\.", text) == [*map(str, [*range(70), *range(90)])]
    assert any("Together" in own and "still" in own for own in pages)
    assert "made smaller" in page.inner_text(".paper-status")


def test_pages_that_are_not_ready_are_not_printed(page, tmp_path):
    Sheets(seed=1, kinds="smo").write_class(tmp_path, 12)
    # Time stops after the first step of the layout.
    page.add_init_script("let steps = 0; window.setTimeout = (go) => steps++ || go();")
    page.goto((tmp_path / "sheets.html").as_uri())
    page.wait_for_selector(".paper-page", state="attached")
    (text,) = printed(page)
    assert "not ready" in text and "Variant" not in text
    assert page.is_disabled("button")


def test_a_large_class_comes_in_batches_and_a_letter_with_no_font_is_reported(page, tmp_path):
    (tmp_path / "sheet.html.jinja").write_text("<p><< name >></p>")
    names = [*(f"Student {k}" for k in range(1, 52)), "Al \U0003347a"]
    Sheets(seed=1, kinds="distance", templates=tmp_path).write_class(tmp_path / "out", names)
    show(page, tmp_path / "out/solutions.html")
    assert "no font for some letters of student 52" in page.inner_text(".paper-warning")
    shown = page.locator(".paper-owner").all_text_contents()
    page.select_option("select", index=1)
    page.get_by_text("Ready: 4 pages for students 51 to 52 of 52").wait_for()
    shown += page.locator(".paper-owner").all_text_contents()
    assert shown[::2] == names
