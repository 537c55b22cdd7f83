"""The whole round of a homework: the page as students use it, its files, and their marks."""

import csv
import json
import re
import shutil
import zipfile

import numpy as np
import pytest
from playwright.sync_api import expect

import svmviz
from svmlessons.questions import Sheets
from svmlessons.questions.homework.roster import plain_id
from tests.browser.book import served
from tests.browser.driver import Window
from tests.browser.labs import barriers

CLASS = {"s1001": "Ana Şahin", "s1002": "王伟", "s1003": "Bo Lind", "s1004": "Cy Moor"}
CLASS |= {"s1005": "Di Noor", "0042": "Ed <b>Oak</b>"}
PHONE = {"size": (390, 780), "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    folder = tmp_path_factory.mktemp("round") / "week 1"
    kinds = ["distance", "hard margin", "categories"]
    Sheets(seed="walnut", kinds=kinds, title="SVMs <i>& $more$").write_homework(folder, CLASS)
    return folder


class Student(Window):
    def __init__(self, browser, homework, id="", **options):
        super().__init__(browser, **options)
        self.address = (homework / "homework.html").as_uri()
        self.page.goto(self.address)
        if id:
            self.enter(id)

    def give(self, id, again):
        self.page.get_by_label("Your ID", exact=True).fill(id)
        self.page.get_by_label("Your ID again").fill(again)
        self.page.keyboard.press("Enter")

    def enter(self, id):
        self.give(id, id)
        expect(self.page.locator("[data-who]")).to_have_text(id.strip())

    def part(self, label):
        return self.page.locator(f'[id="part-{label}"]')

    def type(self, label, *texts):
        for box, text in zip(self.part(label).locator("input").all(), texts, strict=False):
            box.fill(f"{text:.4f}" if isinstance(text, float) else text)

    def tick(self, label, names):
        for name in names or ["none"]:
            self.part(label).get_by_label(name, exact=True).check()

    def formulas(self, selector):
        """The numbers in each formula that the student sees there."""
        sources = self.page.locator(f"{selector} annotation").all_text_contents()
        texts = [re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"\1/\2", text) for text in sources]
        found = [re.findall(r"([+-]?\d+)(?:/(\d+))?", text) for text in texts]
        return [[int(top) / int(bottom or 1) for top, bottom in numbers] for numbers in found]

    def table(self, question):
        rows = (
            f'[data-question="{question}"] tr:nth-child({k}) td:not(:first-child)' for k in (2, 3)
        )
        X, y = map(self.formulas, rows)
        return np.array(X), np.ravel(y), np.array(list("PQRSTUV")[: len(X)])

    def solve_distance(self):
        w, (b,), _, x = self.formulas('[data-question="1"] > p')
        w, x = np.array(w), np.array(x)
        score = w @ x + b
        distance = f"{abs(score):g}/√{w @ w:g}"
        return {
            "1(i)": [f"{score:g}"],
            "1(ii)": [distance],
            "1(iii)": list(x - score * w / (w @ w)),
        }

    def solve_hard_margin(self):
        X, y, names = self.table(2)
        fit = svmviz.hard_margin(X, y)
        self.tick("2(i)", list(names[fit.alpha > 0]))
        return {"2(ii)": list(fit.w), "2(iii)": [float(fit.b)], "2(iv)": [float(fit.margin)]}

    def answer_categories(self):
        X, y, names = self.table(3)
        (C,), w, (b,) = self.formulas('[data-question="3"] > p')
        alpha = np.ravel(self.formulas('[data-question="3"] tr:nth-child(4) td:not(:first-child)'))
        for name, a in zip(names, alpha, strict=True):
            category = "non-SV" if a == 0 else "bounded" if a == C else "free"
            self.part("3(i)").locator("label", has_text=re.compile(f"^{name} ")).locator(
                "select"
            ).select_option(label=category)
        score = X @ w + b
        self.tick("3(ii)", list(names[np.isclose(y * score, 1)]))
        self.tick("3(iii)", list(names[(score > -1e-9) != (y > 0)]))

    def type_all(self, answers):
        for label, texts in answers.items():
            self.type(label, *texts)

    def save(self):
        with self.page.expect_download() as saved:
            self.page.get_by_role("button", name="Save my answers").click()
        assert self.problems() == []
        return saved.value.suggested_filename, saved.value.path().read_bytes()


def test_each_hand_in_gets_the_marks_that_it_deserves(browser, homework, tmp_path):
    """The answers are worked out here, from what the page shows."""
    files = {}
    with Student(browser, homework, "s1001") as ana:
        answers_of_ana = ana.solve_distance() | ana.solve_hard_margin()
        ana.type_all(answers_of_ana)
        ana.answer_categories()
        ana.part("2(i)").get_by_label("Your reason").fill("=1+1 <img src=x> $x$ 因为")
        expect(ana.page.locator("[data-summary]")).to_contain_text("answered 10 of 10 parts")
        files["Ana Şahin"] = files["Di Noor"] = ana.save()
    with Student(browser, homework, " S1002", **PHONE) as half:
        answers = half.solve_distance() | half.solve_hard_margin()
        half.type_all(answers | {"2(iv)": [2 * answers["2(iv)"][0]], "1(i)": ["about 3"]})
        assert half.page.evaluate("document.documentElement.scrollWidth") <= 390
        files["王伟"] = half.save()
    with Student(browser, homework, "s1003") as empty:
        files["Bo Lind"] = empty.save()
    with Student(browser, homework, "s1004") as neighbour:
        own = neighbour.solve_distance() | neighbour.solve_hard_margin()
        assert not any(own[label] == answers_of_ana[label] for label in own)
        neighbour.tick("2(i)", [])
        neighbour.type_all(answers_of_ana)
        files["Cy Moor"] = neighbour.save()
    with zipfile.ZipFile(tmp_path / "site.zip", "w") as archive:
        for k, (name, (file, content)) in enumerate(files.items()):
            archive.writestr(f"{name}_{900 + k}_assignsubmission_file/{file}", content)

    Sheets().mark(tmp_path / "site.zip", homework, folder=tmp_path / "marks")

    with open(tmp_path / "marks/marks.csv", encoding="utf-8-sig", newline="") as file:
        assert [row[2:] for row in csv.reader(file)][1:] == [
            ["5", "5", "5", "15", "17", "1", "partly marked"],
            ["4", "4", "0", "8", "17", "1", "partly marked"],
            ["0", "0", "0", "0", "17", "0", "empty"],
            ["0", "0", "0", "0", "17", "0", "marked"],
            ["", "", "", "", "17", "", "foreign file"],
            ["", "", "", "", "17", "", "missing"],
        ]
    with Window(browser) as lecturer:
        page = lecturer.page
        page.goto((tmp_path / "marks/lecturer.html").as_uri())
        article = page.locator("article")
        expect(article).to_contain_text("SVMs <i>& $more$")
        expect(article).to_contain_text("Ed <b>Oak</b>")
        expect(article).to_contain_text("=1+1 <img src=x> $x$ 因为")
        expect(page.locator("tr", has_text="band width")).to_contain_text("in notebook 03")
        assert barriers(article) == []
        page.locator("tr", has_text="band width").get_by_role("link").click()
        margin = page.locator('[id="part-2(iv)"]')
        expect(margin).to_contain_text("The likely mistake: That is the band width")
        expect(margin.locator("details math").first).to_be_visible()
        assert page.locator(".katex-error").count() == 0
        assert barriers(page.locator("article")) == lecturer.problems() == []


def test_a_mistyped_id_opens_nothing(browser, homework):
    with Student(browser, homework, **PHONE) as student:
        refusal = student.page.locator("[data-refusal]")
        student.give("s1002", "s1001")  # a slip that gives a classmate's ID
        expect(refusal).to_contain_text("The two IDs are different")
        student.give("s1010", "s1010")
        expect(refusal).to_contain_text("“s1010” is not in this class")
        assert student.page.locator(".book-part").count() == 0
        assert barriers(student.page.locator("article")) == []
        student.enter("٤٢")  # 0042, on an Arabic keyboard
        assert barriers(student.page.locator("article")) == student.problems() == []


def test_the_page_reads_ids_as_the_marker_does(browser, homework):
    ids = ["007", "0", "00", "0a", " S 12\u200b", "ＡＢ１２", "۰۱۲", "İß", "ΟΔΟΣ", "a.B@c", "²"]
    source = (homework / "homework.html").read_text("utf-8")
    functions = re.findall(r"^function (?:plainId|digitValue)\(.*?^}", source, re.S | re.M)
    with Window(browser) as window:
        found = window.page.evaluate(
            f"ids => {{ {''.join(functions)} return ids.map(plainId) }}", ids
        )
    assert found == [*map(plain_id, ids)]


def test_work_is_kept_and_what_cannot_be_read_is_named(browser, homework):
    with Student(browser, homework, "s1001") as student:
        page = student.page
        student.type("1(i)", "x = 3")
        student.type("1(ii)", "sqrt(5)/2")
        student.type("1(iii)", "(1/2, -3)")
        student.tick("2(i)", ["P", "R"])
        expect(student.part("1(i)")).to_contain_text("“x = 3” is not one number")
        expect(student.part("1(ii)")).to_contain_text("was read as 1.118")
        summary = page.locator("[data-summary]")
        expect(summary).to_contain_text("cannot be read: 1(i)")
        expect(summary).to_contain_text("Your reason is missing: 2(i)")
        _, before = student.save()
        page.reload()
        expect(student.part("1(i)")).to_contain_text("is not one number")

        student.page = student.context.new_page()  # the next day, or a second tab
        student.page.goto(student.address)
        student.enter("S1001")
        assert json.loads(student.save()[1])["answers"] == json.loads(before)["answers"]
        assert json.loads(before)["answers"]["1(iii)"]["numbers"] == [0.5, -3]
        student.type("1(i)", "3")
        expect(page.locator("[data-saved]")).to_contain_text("changed an answer since you saved")

        student.page.get_by_role("button", name="Change the ID").click()
        student.enter("s1002")
        expect(student.part("1(i)").locator("input")).to_have_value("")
        page.get_by_role("button", name="Remove my answers").click()
        page.get_by_role("dialog").get_by_role("button", name="Remove").click()
        expect(page.get_by_label("Your ID again")).to_be_visible()
        assert page.evaluate("Object.keys(localStorage)") == []


def test_a_saved_file_brings_the_work_to_another_device(browser, homework):
    with Student(browser, homework, "s1001") as first:
        first.type_all({"1(i)": ["7"], "1(ii)": ["8"]})
        name, content = first.save()
    with Student(browser, homework, "s1001") as second:
        page, outcome = second.page, second.page.locator("[data-loaded]")

        def load(content):
            file = {"name": name, "mimeType": "text/plain", "buffer": content}
            page.get_by_label("Open a file").set_input_files(file)

        load(content.replace(b"s1001", b"s1002"))
        expect(outcome).to_contain_text("another ID: s1002")
        load(content[:50])
        expect(outcome).to_contain_text("not answers that this page saved")
        second.type("1(ii)", "9")
        load(content)
        expect(page.get_by_role("dialog")).to_contain_text("answers to 1(ii) are not")
        page.keyboard.press("Escape")
        expect(outcome).to_contain_text("from the saved answers: 1.")
        expect(second.part("1(i)").locator("input")).to_have_value("7")
        expect(second.part("1(ii)").locator("input")).to_have_value("9")


def test_work_is_not_trapped_in_a_frame_that_allows_only_scripts(browser, homework, tmp_path):
    shutil.copy(homework / "homework.html", tmp_path)
    frame = '<iframe sandbox="allow-scripts" src="homework.html" width="900" height="650"></iframe>'
    (tmp_path / "site.html").write_text(frame)
    with served(tmp_path) as address, Student(browser, homework) as student:
        student.page.goto(f"{address}/site.html")
        inside = student.page.frame_locator("iframe")
        expect(inside.get_by_text("This page is inside another one")).to_be_visible()
        for box in ("[data-id]", "[data-again]"):
            inside.locator(box).fill("s1001")
        inside.get_by_role("button", name="Show my questions").click()
        expect(inside.get_by_text("This browser cannot keep your answers")).to_be_visible()
        inside.locator(".book-part input").first.fill("7")
        inside.get_by_role("button", name="Change the ID").click()
        inside.get_by_role("button", name="Stay").click()
        inside.get_by_role("button", name="Save my answers").click()
        inside.get_by_role("button", name="Change the ID").click()  # no file has been saved
        inside.get_by_role("button", name="Stay").click()
        text = inside.locator("[data-text]").input_value()

        student.page.goto(student.address)
        student.enter("s1001")
        student.page.locator("summary").click()
        student.page.get_by_label("Your answers as text").fill(text)
        student.page.get_by_role("button", name="Continue from this text").click()
        expect(student.part("1(i)").locator("input")).to_have_value("7")
