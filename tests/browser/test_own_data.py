"""The form of notebook 09, used as a student would use it."""

import re

import cvxpy as cp
import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from tests.browser.driver import COURSE
from tests.browser.labs import barriers, layout_faults, press, readout, slider

CELL = "from svmlessons.your_own_data.form import Form\n\nForm()"
LABEL, FEATURES = 'Art "1"', ["<b>Länge</b> $x$", "a_b 重さ"]
CLASSES = ["$a$ <i>", "Ωμέγα", "other"]
expect.set_options(timeout=60_000)


@pytest.fixture
def notebook(jupyter, window):
    window.page.set_viewport_size({"width": 1280, "height": 1000})
    window.page.emulate_media(color_scheme="light")
    window.turn_to(jupyter.write([CELL]))
    window.run_all()
    window.lab()
    yield window
    assert window.problems() == []


def choose(form, name, text):
    """Pick from a dropdown by its name, once the kernel has offered the option."""
    menu = form.get_by_label(name, exact=True)
    option = menu.locator("option").filter(has_text=text)
    menu.select_option(index=option.evaluate("option => option.index"))


def split(X, y):
    return train_test_split(X, y, test_size=0.25, stratify=y, random_state=0)


def raw_fit(X, y, C):
    """The score of the soft margin on raw features, which SVC gets wrong by 0.1 on salaries.

    The variables are the weights times each feature's spread, to keep the program well scaled.
    """
    mean, spread = X.mean(axis=0), X.std(axis=0)
    v, b = cp.Variable(2), cp.Variable()
    slack = cp.pos(1 - cp.multiply(y, (X - mean) / spread @ v + b))
    cp.Problem(cp.Minimize(cp.sum_squares(v / spread) / 2 / C + cp.sum(slack))).solve(cp.CLARABEL)
    return lambda P: (P - mean) / spread @ v.value + b.value


def drawn_scores(lab, score, X):
    """The scores at the visible ends of the drawn boundary, read off by the tick labels."""
    ticks, ends = lab.locator("svg").evaluate("""svg => {
        const ticks = [...svg.querySelectorAll("text")].flatMap(text => {
            const marks = text.parentNode.parentNode.querySelectorAll("use");
            const value = Number(text.textContent.replace("−", "-"));
            if (marks.length !== 1 || isNaN(value)) return [];
            const { x, y } = marks[0];
            return [[x.baseVal.value, y.baseVal.value, value]];
        });
        const path = svg.querySelector("[data-role=boundary] path");
        const ends = [0, path.getTotalLength()].map(length => path.getPointAtLength(length));
        return [ticks, ends.map(({ x, y }) => [x, y])];
    }""")
    ticks, ends = np.array(ticks), np.array(ends)
    # The picture is the left panel: its y ticks are the leftmost column, and its x ticks are the
    # lowest row, up to the next panel's column.
    columns = [x for x in np.unique(ticks[:, 0]) if (ticks[:, 0] == x).sum() > 2]
    ticks = ticks[ticks[:, 0] < min(columns[1:], default=np.inf)]
    column = ticks[:, 0] == columns[0]
    for k, own in enumerate((ticks[~column], ticks[column])):
        ends[:, k] = np.polyval(np.polyfit(own[:, k], own[:, 2], 1), ends[:, k])
    along = np.linspace(*ends, 2001)
    visible = along[((along >= X.min(axis=0)) & (along <= X.max(axis=0))).all(axis=1)]
    return score(visible[[0, -1]])


def chosen_C(lab):
    return float(lab.locator(".svmviz-control-C .widget-readout").inner_text())


@pytest.mark.binder
def test_a_semicolon_file_with_awkward_names_reaches_the_right_boundary(notebook, tmp_path):
    random, kind = np.random.RandomState(1), np.arange(90) % 3
    X = (random.standard_normal((90, 2)) + np.outer(kind, [2, 1.5])) * [1, 300] + [10, 2000]
    X, y = X.round(2), np.array(CLASSES)[kind]
    lines = [f'ID;Zahl;{FEATURES[1]};{FEATURES[0]};"Art ""1""";Ort']
    for k, ((first, second), name) in enumerate(zip(X, y, strict=True)):
        lines.append(f"{k};{random.rand():.2f};{second};{first};{name};{'NS'[k % 2]}")
    lines.append(f"90;0.5;-999;10.5;{CLASSES[0]};N")
    path = tmp_path / "$mine$.csv"
    path.write_text("\r\n".join(lines).replace(".", ","), encoding="utf-8-sig")

    page, form = notebook.page, notebook.page.locator(".svmviz-form")
    with page.expect_file_chooser() as chooser:
        form.get_by_role("button", name="Upload a file").press("Enter")
    chooser.value.set_files(path)
    expect(form).to_contain_text("Choose the label")
    expect(form.locator(".svmviz")).to_have_count(0)
    for name, text in [("label", LABEL), ("feature 1", FEATURES[0]), ("feature 2", FEATURES[1])]:
        choose(form, name, text)
    choose(form, "class −1", CLASSES[0])
    choose(form, "class +1", CLASSES[1])
    expect(form.get_by_role("alert")).to_contain_text("holds -999 at line 92")
    choose(form, "−999 is", "a missing value")
    expect(form).to_contain_text("15 rows are set aside")

    lab, X, y = notebook.lab(), X[kind < 2], y[kind < 2]
    X_train, X_test, y_train, y_test = split(X, y)
    model = make_pipeline(StandardScaler(), SVC(kernel="linear", C=chosen_C(lab), tol=1e-7))
    errors = (model.fit(X_train, y_train).predict(X_test) != y_test).sum()
    assert drawn_scores(lab, model.decision_function, X) == pytest.approx([0, 0], abs=0.01)
    drawn = lab.locator("svg text").all_text_contents()
    assert {*FEATURES, f"−1: {CLASSES[0]}", f"+1: {CLASSES[1]}"} <= set(drawn)
    assert layout_faults(lab) == []

    press(lab, "table")
    table = lab.locator(".svmviz-table")
    expect(table).to_contain_text(FEATURES[0])
    assert layout_faults(lab) == []
    assert table.evaluate("table => table.scrollWidth <= table.clientWidth")
    listed = [row.split("\t") for row in table.locator("tr").all_inner_texts()[1:]]
    assert len(listed) == len(model[-1].support_)
    for line, name, _, _, first, second in listed:
        assert lines[int(line) - 1].split(";")[2:5] == [str(float(second)), str(float(first)), name]

    form.get_by_role("button", name="Test this fit").press("Enter")
    expect(form).to_contain_text(f"{FEATURES[1]}': {errors} of 15 test rows wrong")
    expect(form).to_contain_text("File: $mine$.csv")
    expect(form.locator("mjx-container, p b, p i, .svmviz-table :is(b, i)")).to_have_count(0)


def test_raw_years_and_salaries_give_a_correct_and_legible_figure(notebook):
    form = notebook.page.locator(".svmviz-form")
    form.get_by_label("standardise", exact=True).press("Space")
    expect(form.locator("svg")).to_contain_text("Raw")
    lab = notebook.lab()
    rows = np.loadtxt(COURSE / "svmlessons/your_own_data/made_up_salaries.csv", str, delimiter=",")
    X, y = rows[1:, :2].astype(float), rows[1:, 2]
    X_train, _, y_train, _ = split(X, y)
    score = raw_fit(X_train, np.where(y_train == "senior", 1, -1), chosen_C(lab))
    assert drawn_scores(lab, score, X) == pytest.approx([0, 0], abs=0.01)
    assert {"year", "2000", "2020", "salary", "40000"} <= {*lab.locator("text").all_text_contents()}
    assert layout_faults(lab) == []
    before = readout(lab, "raw b").inner_text()
    slider(lab).press("ArrowRight")
    expect(readout(lab, "raw b")).not_to_have_text(before)


def test_it_is_accessible_in_both_themes_and_closes_when_run_again(notebook):
    page, form = notebook.page, notebook.page.locator(".svmviz-form")
    form.get_by_label("reading options").press("Space")
    expect(form.get_by_label("encoding")).to_be_visible()
    expect(form.get_by_label("decimal")).to_have_value("find out")
    form.get_by_label("more features").press("End")
    expect(form.get_by_label(re.compile("for several"))).to_be_visible()
    notebook.lab()
    assert barriers(page.locator(".svmviz-form")) == []
    notebook.change_theme()
    assert barriers(page.locator(".svmviz-form")) == []

    form.get_by_label("or its path").fill("nowhere.csv")
    form.get_by_label("or its path").press("Enter")
    expect(form.get_by_role("alert")).to_contain_text("Cannot open 'nowhere.csv'")
    count = "import ipywidgets.widgets.widget as w; print(len(w._instances))"
    notebook.run(0)
    widgets = notebook.python(count)
    notebook.run(0)
    assert notebook.python(count) == widgets
    notebook.lab()
    notebook.save()
    assert "application/vnd.jupyter.widget" not in notebook.path.read_text()


def test_an_upload_past_the_limit_gets_the_readers_refusal(notebook, tmp_path):
    path, form = tmp_path / "large.csv", notebook.page.locator(".svmviz-form")
    path.write_bytes(b"1,2,a\n" * 4_000_000)
    with notebook.page.expect_file_chooser() as chooser:
        form.get_by_text("Upload a file").click()
    chooser.value.set_files(path)
    expect(form.get_by_role("alert")).to_contain_text("The file is too large")
