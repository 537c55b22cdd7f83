"""What the form says about a study, and the lab that shows it. The text quotes a user's file."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from svmlessons.kit import draw, number, panels, style, symbols
from svmlessons.your_own_data import pictures
from svmlessons.your_own_data.picker import SAMPLE
from svmlessons.your_own_data.study import FEWEST_TO_SPLIT, PRICES, Model, Study
from svmviz import Lab, Tour
from svmviz_labs.code_writer import CodeWriter
from svmviz_tables import listing

_OTHER: style.Look = {"color": style.INK, "linestyle": ":", "linewidth": 1.6, "zorder": 3.5}
_FEATURES_LISTED, _WEIGHTS_LISTED = 4, 30
_NEXT_TO_END: dict[float, float] = {PRICES[0]: PRICES[1], PRICES[-1]: PRICES[-2]}


def setting(study: Study) -> str:
    return "standardised" if study.standardise else "raw"


def remarks(study: Study) -> list[str]:
    """How the rows were used, what cross-validation found, and how far to trust it."""
    n = len(study.y)
    said = []
    if study.left_out:
        used = n + len(study.test_index)
        said.append(
            f"To keep the wait short, a random {used:,} rows are used in place of the whole file."
        )
    constant = np.ptp(study.X, axis=0) == 0
    if constant.any():
        names = listing(name for name, flat in zip(study.names, constant, strict=True) if flat)
        said.append(f"The same in every training row, and so of no use: {names}.")
    if not study.folds:
        return [
            *said,
            f"A class needs {FEWEST_TO_SPLIT} rows to be split, and one has only {study.smallest}. "
            "So every row is used for the fit, with no cross-validation and no test.",
        ]
    fewest = study.cv_errors(study.best)
    minority = min((study.y > 0).sum(), (study.y < 0).sum())
    said.append(
        f"{len(study.test_index):,} rows are set aside for the test. On the other {n:,}, "
        f"{len(study.folds)}-fold cross-validation (CV) prefers C = {number(study.best)}, "
        f"with {fewest:,} wrong. Always naming the larger class gets {minority:,} wrong."
    )
    if fewest >= minority:
        said.append("So no line has been found to help. Try other features.")
    elif 0 < fewest < study.cv_errors(_NEXT_TO_END.get(study.best, study.best)):
        said.append("That C is at an end of the range, so a better one may lie beyond it.")
    if study.smallest < 20:
        said.append(
            f"One class has only {study.smallest} rows, so the results depend much on chance."
        )
    return said


def verdict(study: Study, C: float) -> str:
    """The result on the test set."""
    counts = study.test(C)
    errors, rows = np.sum(counts, axis=0)
    parts = [
        f"{wrong:,} of {size:,} in class {name!r}"
        for name, (wrong, size) in zip(study.classes, counts, strict=True)
    ]
    return (
        f"C = {number(C)}, {setting(study)} {listing(study.names, 3)}: {errors:,} of {rows:,} "
        f"test rows wrong ({errors / rows:.1%}); {' and '.join(parts)}."
    )


def support_vectors(study: Study, C: float) -> pd.DataFrame:
    """The support vectors, by their line in the file, with their first few raw features."""
    fit = study.models[C].fit
    rows = fit.support[np.argsort(study.index[fit.support])]
    about = {
        "class": [style.shorten(study.classes[int(sign > 0)], 16) for sign in study.y[rows]],
        "α": fit.alpha[rows],
        "kind": fit.category[rows],
    }
    features = pd.DataFrame(study.X[rows], columns=study.names).iloc[:, :_FEATURES_LISTED]
    features = features.map(lambda x: str(x).removesuffix(".0"))
    return pd.concat([pd.DataFrame(about), features], axis=1).set_index(study.index[rows])


def lab(study: Study, other: Study | None, arguments: Mapping[str, Any]) -> Lab:
    """The lab for a finished study.

    other: the same study with the other choice of standardising, if it has been run.
    arguments: those of `read_data` that give the study's data.
    """

    def view(axes: list[Axes], C: float) -> tuple[dict, str, pd.DataFrame]:
        model, n = study.models[C], len(study.y)
        pictures.fitted(axes[0], study, model)
        entries = [*style.class_entries(study.classes), "free", "bounded", "misclassified"]
        entries += _chart(axes[1], study, other, C)
        draw.legend(axes[0], entries[:2] if pictures.is_narrow(axes[0]) else entries, below=True)
        readouts: dict[str, object] = {"training errors": study.training_errors(C)}
        if study.folds:
            readouts["CV errors"] = study.cv_errors(C)
        if len(study.names) <= _FEATURES_LISTED:
            readouts[symbols("raw w")] = number(model.line.w, 6)
        readouts[symbols("raw b")] = number(model.line.b, 6)
        table = support_vectors(study, C)
        sentence = (
            f"{len(table):,} of {n:,} training rows are support vectors: "
            f"{table.index.name}s {listing(table.index.tolist(), 4)}."
        )
        if not model.fit.w.any():
            sentence += symbols(" Here w = 0: there is no line.")
        elif len(set(model.fit.predict(model.fit.X))) == 1:
            sentence += " This fit gives every row the same class."
        return readouts, f"{sentence} Table lists them all.{_many_weights(model)}", table

    def recipe(writer: CodeWriter, state: Mapping[str, Any], _: object) -> str:
        return _script(writer, study, state["C"], arguments)

    return Lab(view, recipe, panels=(3, 2), C=pictures.price_slider(study.best), tour=_tour(study))


def _many_weights(model: Model) -> str:
    """A readout cannot break across lines, so a long w goes in the sentence."""
    w = model.line.w
    if len(w) <= _FEATURES_LISTED:
        return ""
    if len(w) > _WEIGHTS_LISTED:
        return symbols(" Raw w is too long to show. Copy as Python computes it.")
    return f" {symbols('Raw w')} = {number(w, 6)}."


def _tour(study: Study) -> Tour:
    """The ends of the slider, then the chosen C. It gives counts, so it is true of any file."""

    def step(C: float, about: str) -> tuple[str, dict[str, float]]:
        counts = f"Training errors: {study.training_errors(C):,}."
        if study.folds:
            counts += f" CV errors: {study.cv_errors(C):,}."
        return f"C = {number(C)} {about}. {counts}", {"C": C}

    ends = {
        PRICES[0]: "is the smallest C here, so slack costs least",
        PRICES[-1]: "is the largest C here, so slack costs most",
    }
    chosen = "is the smallest C with the fewest CV errors, so the form chooses it"
    if not study.folds:
        chosen = "is only a default: there are too few rows for cross-validation"
    steps = [step(C, about) for C, about in ends.items() if study.best != C]
    return Tour(*steps, step(study.best, chosen))


def _chart(ax: Axes, study: Study, other: Study | None, C: float) -> list[style.Entry]:
    entries: list[style.Entry] = [("training", "training errors")]
    errors = [study.training_errors(price) for price in PRICES]
    for each in filter(None, (study, other)):
        errors += map(each.cv_errors, PRICES)
    pictures.chart(ax, study, C, top=max(1, *errors))
    panels.title(ax, setting(study).capitalize())
    if study.folds:
        pictures.curve(ax, study.cv_errors, "validation", gid="cv-errors")
        entries.append(("validation", "CV errors"))
        if other:
            pictures.curve(ax, other.cv_errors, gid="other-cv-errors", **_OTHER)
            entries.append((_OTHER, f"CV, {setting(other)}"))
    return entries


def _script(writer: CodeWriter, study: Study, C: float, arguments: Mapping[str, Any]) -> str:
    """Python that repeats the fit. The user's text goes through `writer`, so it stays text."""
    svmviz = writer.module("svmviz")
    X, y, X_train, y_train = map(writer.variable, ("X", "y", "X_train", "y_train"))
    fit, raw_w, raw_b = map(writer.variable, ("fit", "raw_w", "raw_b"))
    options = {name: value for name, value in arguments.items() if name != "source"}
    file = writer.of(arguments["source"])
    if arguments["source"] == str(SAMPLE):
        file = f"{writer.module('svmlessons.your_own_data.picker')}.SAMPLE"
    lines = [f"{X}, {y} = {writer.call(f'{svmviz}.read_data', [file], options)}"]
    if study.left_out:
        lines.append("# The form took a sample. This uses every row, so the fit will differ.")
    if study.folds:
        X_test, y_test = writer.variable("X_test"), writer.variable("y_test")
        split = f"{writer.module('sklearn.model_selection')}.train_test_split"
        lines.append(
            f"{X_train}, {X_test}, {y_train}, {y_test} = {split}(\n"
            f"    {X}, {y}, test_size=0.25, stratify={y}.astype(str), random_state=0\n)"
        )
    else:
        lines.append(f"{X_train}, {y_train} = {X}, {y}")
    seen = X_train
    scaler = writer.variable("scaler")
    if study.standardise:
        preprocessing = writer.module("sklearn.preprocessing")
        lines.append(f"{scaler} = {preprocessing}.StandardScaler().fit({X_train})")
        seen = f"{scaler}.transform({X_train})"
    positive = writer.of(study.classes[1])
    lines.append(f"{fit} = {svmviz}.soft_margin({seen}, {y_train}, C={C!r}, positive={positive})")
    if study.standardise:
        lines.append(f"{raw_w} = {fit}.w / {scaler}.scale_")
        lines.append(f"{raw_b} = {fit}.b - {raw_w} @ {scaler}.mean_")
    else:
        lines.append(f"{raw_w}, {raw_b} = {fit}.w, {fit}.b")
    return "\n".join([*lines, f"{X_train}.iloc[{fit}.support].sort_index()"])
