import ast
import html
import re
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

import nbformat
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from sklearn.model_selection import StratifiedKFold, cross_val_predict, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import svmviz
from svmlessons.your_own_data import labs, pictures, results, study
from svmlessons.your_own_data.form import Form
from svmlessons.your_own_data.picker import SAMPLE, Picker
from svmlessons.your_own_data.study import PRICES, Study
from svmviz_labs import scheduling
from tests.labs.acting import act, frame, texts
from tests.lessons.reading import notes, toured

NOTEBOOK = Path(__file__).parents[2] / "notebooks/09_your_own_data.ipynb"
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def test_units_change_the_fit_unless_it_is_standardised():
    lab, seen = labs.units(), {False: {}, True: {}}
    for on in seen:
        for units in [("mm", "g"), ("mm", "kg"), ("m", "g"), ("m", "kg")]:
            seen[on][units] = notes(lab.update(length=units[0], mass=units[1], standardise=on))
    assert seen[False]["mm", "g"].readouts["training errors"] == "3"
    assert seen[False]["mm", "g"].readouts["b"] != seen[False]["mm", "kg"].readouts["b"]
    for mass in ("g", "kg"):
        assert seen[False]["m", mass].readouts["training errors"] == "51"
        assert "Every bird is called an Adelie" in seen[False]["m", mass].sentence
    assert len({str(each.readouts) for each in seen[True].values()}) == 1


def test_what_the_notebook_says_of_the_folds_the_test_and_the_slice():
    birds = labs.penguins()
    training, cv = (
        np.array([f(C) for C in PRICES]) for f in (birds.training_errors, birds.cv_errors)
    )
    assert (training.min(), set(cv[training == 3]), cv.min(), cv[0]) == (3, {5, 6}, 4, 51)
    assert sorted(birds.fold_errors[1]) == [0, 0, 0, 0, 4]
    assert (birds.best, birds.test(0.3)) == (0.3, [(1, 38), (1, 17)])
    wrong = birds.models[0.3].wrong(birds.X, birds.y)
    assert birds.y[wrong][np.argsort(birds.X[wrong, 0])].tolist() == [1, 1, 1, -1]
    assert "CV errors" not in notes(labs.folds()).readouts
    assert list(notes(labs.flat_slice().update(pair=(1, 3))).readouts.values()) == ["57", "3"]


def numbers_in(sentences):
    return [" ".join(re.findall(r"\d+(?:\.\d+)?", sentence)) for sentence in sentences]


def test_the_tours_of_the_penguin_labs():
    assert numbers_in(toured(labs.units())) == ["3", "4", "51", "4", "4"]
    assert numbers_in(toured(labs.folds())) == [
        "1 33 4 33",
        "2 33 3 33",
        "4 3 3 6 4 20",
        "100 3 5",
        "0.3 4 4",
    ]
    assert numbers_in(toured(labs.flat_slice())) == ["3 4", "51", "57 3"]


def test_the_notebooks_own_code_agrees_with_the_labs_and_with_scikit_learn():
    cells = nbformat.read(NOTEBOOK, 4).cells
    printed = "".join(out.get("text", "") for cell in cells for out in cell.get("outputs", []))
    assert f"errors by fold: {labs.penguins().fold_errors[0.03]}" in printed
    assert re.findall(r"CV errors: (\d+)", printed) == ["6", "6"]
    assert len(re.findall(r"[wb]: (.*) and ours: \1\n", printed)) == 2
    assert re.search(r"this program: (.*)\nLinearSVC: +\1\nSVC: +(?! |\1)", printed)
    ours, linear = re.findall(r"(\d+) training errors before the move, and (\d+)", printed)
    assert ours[0] == ours[1]
    assert int(linear[1]) > int(linear[0])


def test_cross_validation_is_scikit_learns():
    X, y = svmviz.read_data(SAMPLE)
    mine = Study(X, y).run()
    X, _, y, _ = train_test_split(X, y, test_size=0.25, stratify=y, random_state=0)
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    for C in (0.03, 0.1, 1, 10):
        model = make_pipeline(StandardScaler(), SVC(kernel="linear", C=C, tol=1e-8))
        assert mine.cv_errors(C) == (cross_val_predict(model, X, y, cv=folds) != y).sum()
    assert mine.models[10].line.decision_function(X) == pytest.approx(
        model.fit(X, y).decision_function(X), abs=1e-3
    )


def test_nothing_leaks_from_the_test_rows_or_from_a_held_out_fold():
    X, y = svmviz.read_data(SAMPLE)
    before = Study(X, y).run()
    X.loc[before.test_index] *= -7
    after = Study(X, y).run()
    assert after.fold_errors == before.fold_errors
    assert after.models[1].line == before.models[1].line
    assert after.test(1) != before.test(1)
    X.loc[before.index[before.folds[0][1]]] *= -7
    assert Study(X, y).fold_model(1, 0).line == before.fold_model(1, 0).line


def test_a_large_file_is_sampled_and_keeps_its_rare_class(monkeypatch):
    monkeypatch.setattr(study, "MOST_ROWS", 100)
    X = pd.DataFrame({"x": np.arange(3000.0)})
    mine = Study(X, pd.Series(["rare"] * 5 + ["common"] * 2995)).run()
    assert (len(mine.y) + len(mine.test_index), mine.smallest) == (105, 5)
    assert "a random 105 rows" in results.remarks(mine)[0]


@pytest.fixture
def form():
    made = Form()
    yield made
    made.close()


@pytest.fixture
def empty(tmp_path):
    """A form that has no fit to make first."""
    made = Form(tmp_path / "missing.csv")
    yield made
    made.close()


def settle(form):
    if form.worker:
        form.worker.join()
    return html.unescape(re.sub("<[^>]*>", "", form.status.value))


def upload(form, text, name="mine.csv"):
    content = memoryview(text.encode() if isinstance(text, str) else text)
    about = {"name": name, "type": "", "size": len(content), "last_modified": datetime.now(UTC)}
    form.picker.upload.value = [about | {"content": content}]
    return settle(form)


def csv(X, y):
    return pd.DataFrame(X).add_prefix("x").assign(label=y).to_csv(index=False)


def test_the_form_opens_on_made_up_data_and_standardising_moves_C(form):
    assert "made-up" in form.report.value
    assert len(form.study.y) + len(form.study.test_index) == 80
    assert form.lab.state["C"] == 0.1
    data, _ = form._repr_mimebundle_()
    assert data["text/plain"].startswith("Form (")
    assert "image/png" in data
    form.standardise.value = False
    settle(form)
    assert form.lab.state["C"] == 0.01
    assert "CV, standardised" in texts(frame(form.lab))


def test_the_forms_tour_visits_both_ends_and_returns_to_the_chosen_C(form):
    assert numbers_in(toured(form.lab)) == [
        f"{C} {form.study.training_errors(C)} {form.study.cv_errors(C)}" for C in (0.001, 1000, 0.1)
    ]
    assert not act(form.lab, "tour", step=2, time=0.4, gesture=1)["failed"]


def test_the_table_gives_lines_of_the_file_and_copied_python_repeats_the_fit(form):
    lines = SAMPLE.read_text().splitlines()
    table = notes(form.lab.update(C=3)).table
    assert [lines[k - 1] for k in table.index] == [
        ",".join(row) for row in table[["year", "salary", "class"]].to_numpy()
    ]
    space = {}
    exec(form.lab.page.source(), space)
    assert space["fit"].w == pytest.approx(form.study.models[3].fit.w)
    raw = space["X_train"] @ space["raw_w"] + space["raw_b"]
    assert raw.tolist() == pytest.approx(space["fit"].decision_function(space["fit"].X))
    assert sorted(space["X_train"].index[space["fit"].support]) == table.index.tolist()


def test_copied_python_leaves_the_notebooks_variables_alone(form, monkeypatch):
    names = "X y X_train X_test y_train y_test scaler fit raw_w raw_b SAMPLE sklearn"
    space = {name: object() for name in names.split()}
    before = dict(space)
    monkeypatch.setattr(
        "svmviz_labs.code_writer.get_ipython", lambda: SimpleNamespace(user_ns=space)
    )
    exec(form.lab.update(C=3).page.source(), space)
    assert space["my_fit"].w == pytest.approx(form.study.models[3].fit.w)
    assert {name: space[name] for name in before} == before


def test_only_the_first_test_is_called_fair(form):
    assert "Test" not in form.verdicts.value
    form.test.click()
    form.test.click()
    assert "Test 1. C = 0.1" in form.verdicts.value
    assert "too optimistic" not in form.verdicts.value
    form.standardise.value = False
    settle(form)
    form.test.click()
    assert re.search(r"Test 1\..*Test 2\. C = 0.01, raw.*too optimistic", form.verdicts.value)


def test_a_new_choice_stops_a_run_and_closing_frees_everything(form):
    old = form.lab.widget
    with scheduling.drawing_lock():
        form.standardise.value = False
        first = form.worker
        assert form.lab is None
        form.picker.second.value = ""
    first.join()
    settle(form)
    assert (form.study.names, old.comm) == (["year"], None)
    shown = [form.widget, form.lab.widget, form.picker.label, form.picker.label.layout]
    form.close()
    assert [widget.comm for widget in shown] == [None] * 4
    form._repr_mimebundle_()
    assert form.picker.label.comm
    assert form.study.names == ["year"]


def test_the_form_works_where_no_thread_can_start(form, monkeypatch):
    monkeypatch.setattr(scheduling, "in_background", lambda work: None)
    form.standardise.value = False
    assert (form.worker, form.lab.state["C"]) == (None, 0.01)


def test_progress_is_shown(form):
    shown = []
    form.status.observe(lambda change: shown.append(change.new), "value")
    form.standardise.value = False
    settle(form)
    assert re.findall(r'value="(\d+)" max="78"', "".join(shown)) == [str(k) for k in range(78)]


NOISE = np.random.RandomState(0).standard_normal((24, 30)).round(2)
HALVES = np.repeat(["a", "b"], 12)
SHIFTED = NOISE + 4 * (HALVES == "b")[:, None]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x,label\n1.5,a\n2.5,b\n", "one has only 1"),
        (csv(SHIFTED[:15, :2], HALVES[:15]), "one has only 3"),
        (csv(SHIFTED[8:16, :2], HALVES[8:16]), "3-fold"),
        (csv(SHIFTED[:, :1], np.repeat([0.5, 1.5], 12)), "with 0 wrong"),
        (csv(np.c_[SHIFTED[:, 0], np.full(24, 0.1)], HALVES), "of no use: 'x1'"),
        (csv(np.full((24, 2), 7.5), HALVES), "no line has been found"),
    ],
    ids=["two rows", "three in a class", "four each", "one feature", "one flat", "all flat"],
)
def test_awkward_data_gets_a_picture_and_a_remark(empty, text, words):
    assert words in upload(empty, text)
    assert not frame(empty.lab)["failed"]
    said, done = toured(empty.lab), empty.study
    assert empty.lab.state["C"] == done.best
    assert f"Training errors: {done.training_errors(done.best)}." in said[-1]
    assert {"CV errors" in sentence for sentence in said} == {bool(done.folds)}
    assert len({stop.state["C"] for stop, _ in empty.lab.lab_state.tour_scenes}) == len(said) >= 2
    assert (empty.test.layout.display is None) == bool(empty.study.folds)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "Found no table"),
        ("%PDF-1.4", "save it as CSV"),
        (csv(SHIFTED[:12, :2], HALVES[:12]), "an SVM needs two"),
        ("x,bird\n1.5,tern\n2.5,tern\n", "'bird' has only the class 'tern'"),
        ("colour,label\nred,0\nblue,1\ngreen,0\npink,1\n", "Add a column of numbers"),
        (csv(SHIFTED[:, :2] * 1e200, HALVES), "Change their units"),
        (csv(SHIFTED[:, :2], np.resize(["a", "b", "c"], 24)), "Choose two different classes"),
        (csv(SHIFTED[:, :2], HALVES).replace("label", "y") + "1,oops,a\n1,2,a", "Line 26"),
    ],
    ids=[
        "empty",
        "pdf",
        "one class",
        "one bird",
        "no numbers",
        "huge",
        "three classes",
        "stray word",
    ],
)
def test_data_with_no_answer_gets_a_sentence_and_no_stale_picture(empty, text, words):
    assert words in upload(empty, text)
    assert (empty.lab, empty.test.layout.display) == (None, "none")


def test_many_features_show_scores(empty):
    upload(empty, csv(SHIFTED, HALVES))
    empty.picker.more.value = "some"
    empty.picker.some.value = ["x1", "x7"]
    settle(empty)
    assert empty.study.names == ["x0", "x1", "x7"]
    X, y = empty.study.X, empty.study.y
    model = make_pipeline(StandardScaler(), SVC(kernel="linear", C=empty.study.best, tol=1e-9))
    scores, readouts = model.fit(X, y).decision_function(X), notes(empty.lab).readouts
    w, b = (ast.literal_eval(readouts[name].replace("−", "-")) for name in ("raw w", "raw b"))
    assert X @ w + b == pytest.approx(scores, abs=1e-3)
    empty.picker.more.value = "all"
    settle(empty)
    assert len(empty.study.names) == 30
    assert "score, f(x)" in texts(frame(empty.lab))
    assert notes(empty.lab).sentence.partition("Raw w = ")[2].count(",") == 29


def test_an_error_that_names_an_option_opens_it(empty):
    rows = "".join(f"{k},{100 + 7 * k};{'ab'[k > 3]}\n" for k in range(1, 7))
    assert "reading options" in upload(empty, f"x;label\n{rows}")
    assert empty.picker.show_options.value
    empty.picker.options["decimal"].value = ","
    settle(empty)
    assert empty.study.X.min() == 1.107
    upload(empty, csv(SHIFTED[:13, :1], HALVES[:13]), "next.csv")
    assert empty.study.X.tolist() == SHIFTED[:13, :1].tolist()
    assert empty.picker.options["decimal"].label == "find out"


def test_a_path_can_be_mended_and_read_again(empty, tmp_path):
    path = tmp_path / "later.csv"
    empty.picker.path.value = f'"{path}"'
    assert "Cannot open" in settle(empty)
    path.write_text("x,label\n1.5,+\n2.5,-\n")
    empty.picker.again.click()
    settle(empty)
    assert empty.study.classes == ("-", "+")


def words_of(part):
    return html.unescape(re.sub("<[^>]*>", " ", part.value))


TINY = "x,label\n1.5,a\n2.5,a\n3.5,b\n4.5,b\n"


def test_the_form_says_what_it_left_out_and_preselects_no_doubtful_column(empty):
    rows = [
        "red,4718203,0,1.5,a",
        "tan,9120455,0,2.5,a",
        "ash,1038871,1,3.5,b",
        "sky,5502916,1,4,b",
    ]
    upload(empty, "\n".join(["colour,account,flag,x,label", *rows]))
    assert empty.study.names == ["x"]
    said = words_of(empty.report)
    assert re.search("text: 'colour'.*row numbers: 'account'.*copy of the label: 'flag'", said)
    empty.picker.second.value = "flag"
    settle(empty)
    assert "Kept as you chose, though it would be left out as a copy" in words_of(empty.report)
    assert "Choose at least one" in upload(empty, "colour,id,label\nred,1,a\ntan,2,b\nash,3,a\n")
    assert "text: 'colour'" in words_of(empty.report)


def test_the_form_preselects_the_label_that_the_reader_takes(tmp_path):
    text = "mass,sex,y\n1.5,f,0\n2.5,m,0\n3.5,f,1\n4.5,m,1\n"
    (path := tmp_path / "mine.csv").write_text(text)
    picker = Picker(lambda: None, str(path))
    picker.read()
    assert picker.label.value == svmviz.read_data(path)[1].name == "y"


def test_the_form_asks_about_each_code_and_an_answer_can_be_changed(empty, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "x,z,label\n1.5,80,a\n-999,99,a\n2.5,120,a\n99,70,b\n3.5,95,b\n4.5,60,b\n"
    Path("mine.csv").write_text(text)
    assert "'x' holds -999 at line 3." in upload(empty, text)
    menus = empty.picker.codes.menus
    assert list(menus) == [-999, ("x", 99)]
    menus[-999].value = "missing"
    assert "'x' holds 99 at line 5." in settle(empty)
    for answer, lines in (("real", [2, 4, 5, 6, 7]), ("missing", [2, 4, 6, 7])):
        menus["x", 99].value = answer
        settle(empty)
        assert empty.study.index.tolist() == lines
    space = {}
    exec(empty.lab.page.source(), space)
    assert space["X"].index.tolist() == [2, 4, 6, 7]
    upload(empty, TINY)
    assert (empty.picker.codes.row.children, menus[-999].comm) == ((), None)


def test_another_file_of_the_same_name_gets_a_clean_slate(empty, monkeypatch):
    monkeypatch.setattr(study, "PRICES", (1,))
    monkeypatch.setattr(results, "lab", lambda *_: svmviz.Lab(lambda ax, C: None, C=1))
    first, second = (csv(SHIFTED[8:16, [k]], HALVES[8:16]) for k in (0, 1))
    upload(empty, first)
    empty.test.click()
    upload(empty, second)
    assert "Test" not in empty.verdicts.value
    upload(empty, first, "renamed.csv")
    assert "Test 1." in empty.verdicts.value


def test_a_bad_cell_in_an_upload_can_be_dropped_or_uploaded_again(empty, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.csv").write_text(text := TINY + "oops,a\n")
    assert "tick “drop the bad rows”" in upload(empty, text)
    empty.picker.again.click()
    assert "press “Upload a file” again" in words_of(empty.report)
    assert empty.picker.skip.layout.display is None
    empty.picker.skip.value = True
    settle(empty)
    assert "unreadable in 'x': line 6" in words_of(empty.report)
    space = {}
    exec(empty.lab.page.source(), space)
    assert len(space["X"]) == len(empty.study.y) == 4
    upload(empty, TINY)
    assert (empty.picker.skip.value, empty.picker.skip.layout.display) == (False, "none")


@pytest.mark.parametrize(
    "content",
    [
        b"x,label\n1.5,a\n2.5,a\n",
        b"x,label\n1.5,a\n2.5,a\n?,b\n",
        b"x,label\n1.5,a\n2.5,a\nn.d.,b\n3,b\n",
        b"x,label\n1.5,a\n2.5,a\n-999,b\n3,b\n",
        b"x,z,label\n1.5,7,a\n2.5,3,\n3.5,9,b\n4.5,1,\n",
        b"x;label\n1,500;a\n2,500;b\n",
        b"Pets, weighed\n1.5,2,a\n2.5,3,b\n",
        TINY.encode() + bytes(3),
        TINY.replace("x", "°C").encode("cp1252"),
    ],
    ids=range(9),
)
def test_the_form_speaks_of_its_own_controls(empty, content):
    said = upload(empty, content) + words_of(empty.report)
    assert not re.search(r"\w=|1 classes", said + str(empty.picker.label.options))
    assert re.search("[Cc]hoose|reading options|tick", said)


def test_a_users_text_stays_text_in_either_notation(empty, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = csv(SHIFTED[:, :2], np.repeat(["w", "<i>'$b$'"], 12)).replace("x0,x1", "<b> $x$,b")
    Path("u'.csv").write_text(text)
    svmviz.set_notation("theta")
    try:
        upload(empty, text, "u'.csv")
        toured(empty.lab)
        shown = frame(empty.lab)
    finally:
        svmviz.set_notation("w")
    empty.test.click()
    assert {"<b> $x$", "b", "+1: w", "−1: <i>'$b$'"} <= set(map(html.unescape, texts(shown)))
    assert "raw θ₀" in dict(shown["readouts"])
    for part in (empty.report, empty.verdicts):
        assert "&lt;b&gt; $x$" in part.value
        assert not re.search("<[bi]>", part.value)
    space = {}
    exec(empty.lab.page.source(), space)
    assert space["fit"].classes == ("<i>'$b$'", "w")


def test_a_sample_of_a_big_file_keeps_the_rare_class_and_the_support_vectors():
    y = pd.Series(np.repeat(["common", "rare"], [3980, 20]))
    X = np.random.default_rng(0).normal(size=(4000, 2)) + 2.5 * (y == "rare").to_numpy()[:, None]
    big, ax = Study(pd.DataFrame(X, columns=["a", "b"]), y), Figure().subplots()
    model = study.Model.of(big.X, big.y, 1.0, True)
    pictures.fitted(ax, big, model)
    counts = {line.get_gid(): len(line.get_xdata()) for line in ax.lines}
    assert ax.get_title() == "2,000 of the 3,000 training rows"
    assert counts["points"] == 15  # the later of the two classes
    assert counts["free"] + counts["bounded"] == len(model.fit.support)
    assert counts["misclassified"] == model.wrong(big.X, big.y).sum() > 0


def test_a_value_of_C_can_be_typed_beside_its_slider():
    lab = labs.folds()
    lab.controls.typed("C", " 0,3")
    assert lab.state["C"] == 0.3
    with pytest.raises(ValueError, match=r"one of: 0\.001, .*1000"):
        lab.controls.typed("C", "0.2")
