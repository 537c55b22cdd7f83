"""The question sheets and practice problems.

The solver is given only what a student sees: the numbers are read back from the printed
question, and compared with the answers read back from the printed solution.
"""

import hashlib
import html
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import mistune
import nbformat
import numpy as np
import pytest
from matplotlib.figure import Figure
from nbclient import NotebookClient
from numpy.testing import assert_allclose

import svmviz
from svmlessons.questions import ALL_KINDS, KINDS, LATER_KINDS, Sheets, figures, practice
from svmlessons.questions.exact import Root, tex
from svmlessons.questions.figures import notation_set_to
from svmlessons.questions.kinds import make_question
from svmviz.notation import get_notation
from svmviz.svm import kkt
from tests.lessons.exercises.answers import near_misses

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
VARIANTS = 125  # of each kind


def value(text):
    """A LaTeX number, root or vector, as floats."""
    text = text.strip("$ ")
    if text.startswith("("):
        return np.array([value(part) for part in text[1:-1].split(",")])
    text = re.sub(r"(\d*)\\sqrt\{(\d+)\}", lambda m: repr(int(m[1] or 1) * int(m[2]) ** 0.5), text)
    if fraction := re.fullmatch(r"(-?)\\frac\{(.*)\}\{(.*)\}", text):
        return float(fraction[1] + fraction[2]) / int(fraction[3])
    return np.nan if text == "?" else float(text)


class Printed:
    """A sheet of one question, as it is read."""

    def __init__(self, sheets, variant):
        self.text = sheets.text(variant, "markdown").split("\n## ")[1]
        self.solution = sheets.text(variant, "markdown", solutions=True)
        self.answers = re.findall(r"^\*\*Answer:\*\* (.*)\.$", self.solution, re.M)
        rows = [row.strip("| ").split(" | ") for row in re.findall(r"^\|.*", self.text, re.M)]
        self.rows = {row[0]: row[1:] for row in rows}

    def given(self, name):
        return value(re.search(rf"\${re.escape(name)} = (.*?)\$", self.text)[1])

    def row(self, name):
        return np.array([value(cell) for cell in self.rows[f"${name}$"]])

    def data(self):
        return self.row("x_i"), self.row("y_i")

    def line(self):
        return svmviz.Line(self.given("w"), self.given("b"))

    def names(self, which):
        return {name.strip("$") for name in np.array(self.rows["point $i$"])[which]}

    def confirm(self, *expected):
        for answer, right in zip(self.answers, expected, strict=True):
            if isinstance(right, set):
                assert set(re.findall(r"\$(.)\$", answer)) == right
            elif isinstance(right, str):
                assert answer == right
            else:
                read = np.ravel([value(part) for part in re.findall(r"\$(.*?)\$", answer)])
                assert_allclose(read, np.ravel(right), atol=1e-9)


def only_optimum(X, y, C=None):
    fit = svmviz.hard_margin(X, y) if C is None else svmviz.soft_margin(X, y, C)
    assert fit.b_interval[0] == fit.b_interval[1]
    assert fit.alpha_is_unique
    return fit


def confirm_distance(q):
    line, x = q.line(), q.given("x_P")
    q.confirm(line.decision_function(x), abs(line.distance(x)), line.project(x))


def confirm_canonical(q):
    line, (X, y) = q.line(), q.data()
    margins = line.functional_margins(X, y)
    least = margins.min()
    assert least > 0 and least != 1
    q.confirm(margins, line.w / least, line.b / least, line.margin(X, y))


def confirm_hard_margin(q):
    fit = only_optimum(*q.data())
    # Books define support vectors by α or by position. Both must give this answer.
    assert q.names(fit.support) == q.names(fit.position == "on margin")
    q.confirm(q.names(fit.support), fit.w, fit.b, fit.margin)
    return len(fit.support)


def confirm_slack(q):
    line, (X, y), C = q.line(), q.data(), q.given("C")
    k = 2 if "doubled" in q.text else 0.5
    first, second = (svmviz.Line(s * line.w, s * line.b).objective(X, y, C) for s in (1, k))
    q.confirm(line.slack(X, y), q.names(line.predict(X) != y), first, second)
    assert ("so the first classifier" in q.solution) == (first < second)
    return bool(first < second)


def confirm_lambda(q):
    (X, y), line = q.data(), q.line()
    loss_form = re.search(r"\$\$(.*)\$\$", q.text)[1]
    mean, halved = r"\frac{1}{n}" in loss_form, r"\frac{\lambda}{2}" in loss_form
    to_C = "Which $C$" in q.text

    def pair(answer):
        return (q.given(r"\lambda"), value(answer)) if to_C else (value(answer), q.given("C"))

    def loss(line, X, y, lam):
        hinge = np.maximum(0, 1 - y * (X @ line.w + line.b))
        return (hinge.mean() if mean else hinge.sum()) + lam / (1 + halved) * line.w @ line.w

    # Objectives that are in one ratio at unrelated lines are multiples of each other.
    copies = int(q.given("n")) // len(y)
    probes = [line, svmviz.Line((0, 0), 0), svmviz.Line((3, -7), 2)]
    for answer, k in ((q.answers[0], 1), (q.answers[2], copies)):
        (lam, C), Xk, yk = pair(answer), np.tile(X, (k, 1)), np.tile(y, k)
        ratios = [loss(probe, Xk, yk, lam) / probe.objective(Xk, yk, C) for probe in probes]
        assert_allclose(ratios, ratios[0])
    lam, C = pair(q.answers[0])
    fit = only_optimum(X, y, C)
    assert_allclose([*fit.w, fit.b], [*line.w, line.b], atol=1e-9)
    assert_allclose(value(q.answers[1]), [loss(line, X, y, lam), fit.objective])
    return mean, halved, to_C


def confirm_weights(q):
    fit, alpha = only_optimum(*q.data(), q.given("C")), q.row(r"\alpha_i")
    missing = np.isnan(alpha)
    assert_allclose(alpha[~missing], fit.alpha[~missing], atol=1e-9)
    q.confirm(fit.alpha[missing], fit.w, fit.b)


def confirm_categories(q):
    (X, y), line = q.data(), q.line()
    fit = only_optimum(X, y, q.given("C"))
    assert_allclose([*fit.w, fit.b, *fit.alpha], [*line.w, line.b, *q.row(r"\alpha_i")], atol=1e-9)
    on = fit.position == "on margin"
    q.confirm(", ".join(fit.category), q.names(on), q.names(fit.predict(X) != y))
    return "".join(set(fit.category[on]) - {"free"})


SHEET_ORDER = ["y·f − 1 + ξ ≥ 0", "ξ ≥ 0", "α ≥ 0", "μ ≥ 0"]
SHEET_ORDER += ["α (y·f − 1 + ξ) = 0", "μ ξ = 0", "w = Σ α y x", "Σ α y = 0"]


def confirm_kkt(q):
    (X, y), line, alpha = q.data(), q.line(), q.row(r"\alpha_i")
    holds = kkt.conditions(X, y, q.given("C"), line.w, line.b, q.row(r"\xi_i"), alpha)["holds"]
    (broken,) = holds.index[~holds]
    q.confirm(line.functional_margins(X, y), (alpha * y) @ X, SHEET_ORDER.index(broken) + 1)
    return broken


# For each kind: its check, and how many distinct forms of the question the check should meet.
CONFIRM = {
    "distance": (confirm_distance, 1),
    "canonical": (confirm_canonical, 1),
    "hard margin": (confirm_hard_margin, 2),
    "slack": (confirm_slack, 2),
    "lambda": (confirm_lambda, 6),
    "weights": (confirm_weights, 1),
    "categories": (confirm_categories, 3),
    "kkt": (confirm_kkt, 8),
}


@pytest.mark.parametrize("kind", KINDS)
def test_the_solver_confirms_every_variant(kind):
    confirm, forms = CONFIRM[kind]
    sheets = Sheets(seed="test", kinds=kind)
    printed = [Printed(sheets, variant) for variant in range(1, VARIANTS + 1)]
    assert len({confirm(q) for q in printed}) == forms
    assert len({q.text for q in printed}) >= VARIANTS - 2
    assert max(Counter(tuple(q.answers) for q in printed).values()) <= 5
    assert len({q.text.split("\n")[0] for q in printed}) == 1  # the same marks for everyone
    for q in printed:
        assert not re.search(r"\d\.\d", q.text + q.solution)
        assert max(map(int, re.findall(r"\d+", q.text.split("![")[0]))) <= 100


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (Fraction(-6, 4), r"-\frac{3}{2}"),
        (Root(Fraction(9, 4)), r"\frac{3}{2}"),
        (Root(8), r"2\sqrt{2}"),
        (Root(Fraction(1, 5)), r"\frac{\sqrt{5}}{5}"),
    ],
)
def test_numbers_are_in_lowest_terms(number, text):
    assert tex(number) == text


def test_a_seed_keeps_its_questions():
    """Lecturers rebuild last term's solutions from its seed. Change this digest only knowingly."""
    cases = [q.case for variant in (1, 2, 3) for q in Sheets(seed=1).questions(variant)]
    numbers = [
        (tex(c.w), tex(c.b), tex(c.C), [(tex(p.x), p.y, tex(p.alpha)) for p in c.points])
        for c in cases
    ]
    assert hashlib.sha256(repr(numbers).encode()).hexdigest()[:16] == "a353c3f1298782a9"


def test_the_text_is_the_same_in_another_process():
    code = (
        "from svmlessons.questions import *; print(Sheets(seed=1).text(2, 'latex', solutions=True))"
    )
    env = {**os.environ, "PYTHONHASHSEED": "123"}
    other = subprocess.check_output([sys.executable, "-c", code], cwd=NOTEBOOKS, env=env, text=True)
    assert other.strip() == Sheets(seed=1).text(2, "latex", solutions=True).strip()


def test_a_question_does_not_depend_on_its_neighbours():
    first, second = Sheets(seed=3, kinds=["slack", "slack"]).questions(4)
    assert first.case != second.case
    assert first.case == Sheets(seed=3).questions(4)[KINDS.index("slack")].case
    assert first.case != practice("slack", seed=3).question.case


@pytest.mark.parametrize("format", ["markdown", "latex"])
def test_each_notation_uses_only_its_own_symbols(format):
    for variant in range(1, 6):
        for notation, foreign in (("w", {r"\theta", r"\zeta"}), ("theta", {"w", "b", r"\xi"})):
            text = Sheets(seed=1, notation=notation).text(variant, format, solutions=True)
            assert text.isascii()
            words = set(re.findall(r"\\?[A-Za-z]+", text))
            assert not words & foreign
        assert {r"\theta", r"\zeta"} <= words


def test_the_later_kinds_have_no_figure_and_follow_the_notation(tmp_path):
    Sheets(seed=11, kinds=LATER_KINDS, notation="theta").write(tmp_path / "few")
    Sheets(seed=11, kinds=LATER_KINDS, notation="theta").write_class(tmp_path / "class", 2)
    texts = [
        text.decode() for path, text in contents(tmp_path).items() if path.suffix in (".md", ".tex")
    ]
    assert len(texts) == 6
    for text in texts:
        body = text.split("The features of a kernel", 1)[1]
        assert body.isascii() and not re.search(r"figures/|includegraphics|!\[|\b[wb]\b", body)


def test_the_question_sheet_holds_neither_answers_nor_seed():
    sheets = Sheets(seed="sesame")
    for format in ("markdown", "latex"):
        assert not re.search("sesame|Answer|One mark", sheets.text(1, format))
        assert "sesame" in sheets.text(1, format, solutions=True)


@pytest.mark.parametrize("kind", KINDS)
def test_figures(kind):
    def roles(solved):
        (ax,) = figures.figure(make_question(kind, 1), solved=solved).axes
        return {artist.get_gid() for artist in ax.get_children()} - {None, "legend"}

    assert roles(solved=False) == {"points"}
    assert "boundary" in roles(solved=True)


TITLE = r"w & b: 50% of $w$ _#{x} \input{a} <i>[p](q)*r* ~^ -- λ"


def test_a_title_stays_text_in_markdown():
    text = Sheets(seed=1, title=TITLE, course="A\n\nB", notation="theta").text(1, "markdown")
    heading = mistune.html(text).split("\n")[0]
    assert set(re.findall(r"</?(\w+)", heading)) == {"h1", "span"}
    assert html.unescape(re.sub("<.*?>", "", heading)) == f"A B: {TITLE}"
    assert "$" not in text.split("\n")[0]


def test_a_title_stays_text_in_latex():
    text = Sheets(seed=1, title=TITLE, notation="theta").text(1, "latex")
    assert (
        r"w \& b: 50\% of \$w\$ \_\#\{x\} \textbackslash{}input\{a\} <{}i>{}[p](q)*r* "
        r"\textasciitilde{}\textasciicircum{} -{}-{} \ensuremath{\lambda}"
    ) in text


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_written_sheets_are_complete_repeatable_and_never_replaced(tmp_path):
    sheets = Sheets(seed=11, kinds=["hard margin"], notation="theta")
    sheets.write(tmp_path / "a", 2)
    assert get_notation() == "w"
    written = contents(tmp_path / "a")
    sources = [path for path in written if path.suffix in (".md", ".tex")]
    assert len(sources) == 8
    named = {
        source.parent / name
        for source in sources
        for name in re.findall(r"figures/[\w.-]+", written[source].decode())
    }
    assert named == set(written) - set(sources)

    sheets.write(tmp_path / "b", 1)
    assert contents(tmp_path / "b").items() < written.items()
    for folder in (tmp_path / "a", tmp_path / "a" / sources[0]):
        with pytest.raises(ValueError, match="nothing was written"):
            Sheets(seed=2).write(folder)
    assert contents(tmp_path / "a") == written


def test_an_html_sheet_is_one_file(tmp_path):
    sheets = Sheets(seed="sesame", kinds="hard margin")
    sheets.write(tmp_path, formats="html")
    written = {path.as_posix(): text.decode() for path, text in contents(tmp_path).items()}
    assert written == {
        "questions/variant-01.html": sheets.text(1, "html"),
        "solutions/variant-01-solutions.html": sheets.text(1, "html", solutions=True),
    }
    asked, solved = sheets.text(1, "html"), sheets.text(1, "html", solutions=True)
    assert "The points on a grid" in asked
    for secret in ("sesame", "Answer:", "One mark", 'class="boundary"'):
        assert secret in solved and secret not in asked


def test_a_title_beyond_pdflatex_needs_a_font_or_another_format(tmp_path, capsys):
    sheets = Sheets(seed=1, kinds="smo", title="Č 機械")
    with pytest.raises(ValueError, match=r"cannot print 機械.*font=.*Nothing was written"):
        sheets.write(tmp_path, formats="latex")
    sheets.write(tmp_path)
    assert {path.suffix for path in contents(tmp_path)} == {".md"}
    assert "left out. pdflatex cannot print 機械" in capsys.readouterr().out
    replace(sheets, font="Noto Serif CJK JP").write(tmp_path / "tex", formats="latex")
    text = (tmp_path / "tex/questions/variant-01.tex").read_text("utf-8")
    assert "Č 機械" in text and r"\setmainfont{Noto Serif CJK JP}" in text


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda _: Sheets(seed=1, kinds=["dual"]), "Choose from.*hard margin"),
        (lambda _: Sheets(seed=1, kinds=[]), "at least one"),
        (lambda folder: Sheets(seed=1, templates=folder / "none"), "copy_templates"),
        (lambda _: Sheets(seed=1.5), "whole number or text"),
        (lambda _: Sheets(seed=1, notation="beta"), '"w" or "theta"'),
        (lambda _: Sheets(font="a}b"), "name of a font"),
        (lambda _: Sheets(seed=1).show(1, 9), "up to 8"),
        (lambda folder: Sheets(seed=1).write(folder, 0), "from 1 up"),
        (lambda folder: Sheets(seed=1).write(folder, formats=["markdown", "pdf"]), '"latex"'),
    ],
)
def test_bad_input(call, message, tmp_path):
    with pytest.raises(ValueError, match=message):
        call(tmp_path)
    assert not any(tmp_path.iterdir())


def typed(answer):
    """An answer as a student might type it: text for points, two decimals for numbers."""
    if isinstance(answer, frozenset):
        return ", ".join(answer).lower() or "none"
    if isinstance(answer, tuple):
        return [typed(part) for part in answer]
    if isinstance(answer, str):
        return answer
    return round(float(answer), 2 if abs(float(answer)) >= 0.1 else 4)


@pytest.mark.parametrize("kind", ALL_KINDS)
def test_practice_accepts_the_answer_and_names_each_mistake(kind):
    listed, named = set(), set()
    for seed in range(40):
        problem = practice(kind, seed=seed)
        parts = problem.question.parts
        assert problem.check({part.key: typed(part.answer) for part in parts})
        assert problem.check({part.key: ... for part in parts}).verdict == "not attempted"
        for part in parts:
            for slip, message in part.mistakes:
                if typed(slip) != typed(part.answer):
                    feedback = problem.check({part.key: typed(slip)})
                    # Two mistakes can give one value, and then the likelier is named.
                    assert any(m in feedback.message for _, m in part.mistakes), feedback
                    listed.add(re.sub(r"\b[P-V]\b", "", message))
                    if message in feedback.message:
                        named.add(re.sub(r"\b[P-V]\b", "", message))
    assert listed and named == listed


@pytest.mark.parametrize("kind", ALL_KINDS)
def test_practice_passes_no_near_miss_and_no_listed_mistake(kind):
    for seed in range(12):
        problem = practice(kind, seed=seed)
        for part in problem.question.parts:
            if isinstance(part.answer, frozenset) or isinstance(np.ravel(part.answer)[0], str):
                continue
            right = np.array(part.answer, dtype=float)
            assert "Right so far" in problem.check({part.key: right}).message
            slips = [np.array(slip, dtype=float) for slip, _ in part.mistakes]
            slips = [slip for slip in slips if not np.allclose(slip, right)]
            for miss in (*near_misses(right), *slips, *(slip.round(2) for slip in slips)):
                feedback = problem.check({part.key: miss})
                assert feedback.verdict == "wrong", (seed, part.key, miss)


def test_a_nearby_fraction_is_wrong():
    problem = practice("lambda", seed=1)
    assert Fraction(1, 20) in [part.answer for part in problem.question.parts]
    for part in problem.question.parts:
        assert problem.check({part.key: 1 / 22}).verdict == "wrong"


@pytest.mark.parametrize("kind", ["slack", "categories"])
def test_a_slip_on_the_boundary_is_put_down_to_the_tie_rule(kind):
    ties = 0
    for seed in range(60, 100):
        problem = practice(kind, seed=seed)
        case = problem.question.case
        wrong = {p.name for p in case.points if case.is_wrong(p)}
        for point in case.points:
            message = problem.check({"misclassified": wrong ^ {point.name}}).message
            assert (f"{point.name} is on the boundary" in message) == (case.score(point) == 0)
            assert "slack below 1" not in message or 0 < case.yf(point) < 1
            ties += case.score(point) == 0
    assert ties


def test_a_category_with_not_before_it_is_refused():
    problem = practice("categories", seed=1)
    right = ", ".join(problem.question.parts[0].answer)
    assert "Right so far" in problem.check({"categories": right}).message
    assert "not a kind" in problem.check({"categories": right.replace("free", "not free")}).message


def test_a_lecturers_template_wins(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sheets = Sheets(seed="sesame", kinds="distance", title="A & <<B>>")
    before = {format: sheets.text(1, format) for format in ("markdown", "latex")}
    sheets.copy_templates()
    assert sheets.text(1, "latex") == before["latex"]
    Path("sheet.tex.jinja").write_text("Beside: << title >> << seed >>.")
    sheets.copy_templates()
    assert sheets.text(1, "latex") == r"Beside: A \& <{}<{}B>{}>{} ."
    Path("exam").mkdir()
    Path("exam/sheet.tex.jinja").write_text("Folder")
    Path("exam/mine.tex.jinja").write_text("File")
    for templates, text in (("exam", "Folder"), ("exam/mine.tex.jinja", "File")):
        named = replace(sheets, templates=templates)
        assert (named.text(1, "latex"), named.text(1, "markdown")) == (text, before["markdown"])


@pytest.mark.parametrize("slip", ["<< titel >>", "<% if %>"])
def test_a_faulty_template_is_named_before_anything_is_written(slip, tmp_path):
    (tmp_path / "sheet.tex.jinja").write_text(f"Name:\n{slip}")
    with pytest.raises(ValueError, match=r"sheet.tex.jinja, line 2"):
        Sheets(kinds="distance", templates=tmp_path).write(tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_practice_checks_one_part_at_a_time():
    problem = practice("slack", seed=1)
    slacks = [str(xi) for xi in problem.question.parts[0].answer]
    feedback = problem.check({"slacks": slacks, "objective": ...})
    assert not feedback
    assert repr(feedback).startswith("Not finished. Right so far: (i). Still to do: (ii), (iii)")
    assert "Look again at R." in problem.check({"slacks": [*slacks[:2], 9, *slacks[3:]]}).message
    assert "6 numbers" in problem.check({"slacks": slacks[1:]}).message
    assert "from P to U" in problem.check({"misclassified": 2}).message
    assert '"slacks": ...' in problem.check({"slack": slacks}).detail
    assert '"slacks": ...' in problem.check(3).detail


def test_practice_says_what_is_nearly_or_half_right():
    problem = practice("lambda", seed=1)
    values = problem.question.parts[1]
    L, J = map(float, values.answer)
    assert "Only the second" in problem.check({values.key: (L + 100, J)}).message
    assert "close" in problem.check({values.key: (L, J * 1.009)}).message
    problem = practice("kkt", seed=1)
    condition = problem.question.parts[-1]
    assert "Right so far" in problem.check({condition.key: f"({condition.answer})"}).message


def test_a_saved_notebook_may_call_the_residuals_errors():
    problem = practice("smo", seed=1)
    for key in ("residuals", "errors"):
        assert "Right so far" in problem.check({key: problem.question.parts[0].answer}).message


def test_a_wrong_line_is_drawn():
    feedback = practice("hard margin", seed=1).check({"weights": (9, 1), "offset": -4})
    assert feedback.png.startswith(b"\x89PNG")
    ax = Figure().subplots()
    feedback.draw(ax)
    (boundary,) = (line for line in ax.lines if line.get_gid() == "boundary")
    assert_allclose(boundary.get_xydata() @ (9, 1), [4, 4])


def test_practice_follows_the_notation():
    for kind in KINDS:
        with notation_set_to("theta"):
            problem = practice(kind, seed=1)
        texts = [problem.hint().data for _ in range(5)]
        assert texts[0] != texts[1] and texts[0].count("Hint") == 1
        steps, picture = problem.solution().data.split("![")
        assert "image/png" in picture
        for part in problem.question.parts:
            texts += [problem.check({part.key: typed(slip)}).message for slip, _ in part.mistakes]
        assert not re.search(r"\b[wb]\b|\\xi|ξ", " ".join([*texts, steps]))
        assert r"\theta" in steps or kind == "categories"  # which has neither w nor b


def test_the_practice_notebook_has_a_blank_for_every_part():
    source = "".join(cell.source for cell in nbformat.read(NOTEBOOKS / "practice.ipynb", 4).cells)
    assert re.findall(r'practice\("(.*?)"', source) == list(ALL_KINDS)
    keys = [part.key for kind in ALL_KINDS for part in make_question(kind, 1).parts]
    assert re.findall(r'"([a-z ]+)": \.\.\.', source) == keys


def test_the_instructors_notebook_lists_the_true_marks():
    table = nbformat.read(NOTEBOOKS / "instructors/question_sheets.ipynb", 4).cells[0].source
    listed = re.findall(r'`"(.*?)"` \|.*\| (\d+) \|', table)
    assert listed == [(kind, str(make_question(kind, 1).marks)) for kind in ALL_KINDS]


def test_the_instructors_notebook_writes_only_when_asked(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    monkeypatch.delenv("PYTHONPATH", raising=False)
    course = tmp_path / "copied course"
    for name in ("svmlessons", "instructors"):
        shutil.copytree(NOTEBOOKS / name, course / name)
    before = contents(course)
    notebook = nbformat.read(course / "instructors/question_sheets.ipynb", 4)
    (writing,) = [cell.source for cell in notebook.cells if cell.source.startswith("FOLDER")]
    asked = writing.replace("FOLDER = None", f"FOLDER = {str(tmp_path / 'out')!r}")
    notebook.cells.append(nbformat.v4.new_code_cell(re.sub(r"variants=\d+", "variants=1", asked)))
    NotebookClient(notebook, resources={"metadata": {"path": course / "instructors"}}).execute()
    assert contents(course) == before
    assert (tmp_path / "out/solutions/variant-01-solutions.tex").is_file()
    assert (tmp_path / "out/solutions/seed.txt").read_text() not in str(notebook)
