"""The penguin labs of notebook 09."""

from collections.abc import Callable, Mapping
from functools import cache
from itertools import combinations
from typing import Any

import ipywidgets as widgets
import numpy as np
from matplotlib.axes import Axes

from svmlessons.kit import draw, number, panels, style
from svmlessons.kit.labs import Plan, course_lab
from svmlessons.your_own_data import pictures
from svmlessons.your_own_data.study import Model, Study
from svmviz import Line, Tour, datasets

FEATURES = {
    "bill_length_mm": "bill length (mm)",
    "bill_depth_mm": "bill depth (mm)",
    "flipper_length_mm": "flipper length (mm)",
    "body_mass_g": "body mass (g)",
}
PER_UNIT = {"mm": 1, "cm": 10, "m": 1000, "g": 1, "kg": 1000}
OPENING_C = 0.01
_HELD = style.look("free", marker="s", markersize=11, markeredgewidth=1)


def _study(*features: str) -> Study:
    X, y = datasets.penguins(classes=("Adelie", "Chinstrap"), features=features)
    return Study(X.rename(columns=FEATURES), y)


@cache
def penguins() -> Study:
    return _study("bill_length_mm", "body_mass_g").run()


def _units(ax: Axes, length: str, mass: str, standardise: bool) -> tuple[dict, str]:
    study = penguins()
    X = study.X / [PER_UNIT[length], PER_UNIT[mass]]
    model = Model.of(X, study.y, 1.0, standardise)
    wrong = model.missed
    pictures.plane(ax, X, [f"bill length ({length})", f"body mass ({mass})"])
    draw.banded_line(ax, model.line)
    draw.points(ax, X, study.y)
    draw.single_out(ax, X, wrong, "misclassified")
    draw.legend(ax, [*style.class_entries(study.classes), "boundary", "margin", "misclassified"])
    ax.set_label(f"{len(X)} training penguins, and their fit with C = 1")
    if wrong[study.y > 0].all():
        sentence = "The bill needs a weight that costs too much. Every bird is called an Adelie."
    elif standardise:
        sentence = "The fit uses standardised features. Its line is drawn in your units."
    else:
        sentence = "The fit uses the numbers on the axes."
    readouts = {"C": 1, "w": model.fit.w, "b": model.fit.b}
    readouts |= {"support vectors": len(model.fit.support), "training errors": int(wrong.sum())}
    return readouts, sentence


@course_lab
def units() -> Plan:
    return Plan(
        _units,
        length=widgets.ToggleButtons(options=["mm", "cm", "m"], description="bill in"),
        mass=widgets.ToggleButtons(options=["g", "kg"], description="mass in"),
        standardise=widgets.Checkbox(False),
        tour=Tour(
            ("In millimetres and grams, the fit makes {training errors} training errors.",),
            (
                "The same birds, with the mass in kilograms. The line moves a little, and makes "
                "{training errors} errors.",
                {"mass": "kg"},
            ),
            (
                "With the bill in metres in place of millimetres, the fit calls every bird an "
                "Adelie: {training errors} errors.",
                {"length": "m"},
            ),
            (
                "Standardise the features, and the fit uses the bill again: {training errors} "
                "errors.",
                {"standardise": True},
            ),
            (
                "Back to millimetres and grams. With standardised features the fit is the same: "
                "{training errors} errors.",
                {"length": "mm", "mass": "g"},
            ),
            key=2,
        ),
    )


def _folds(axes: list[Axes], C: float, fold: int, curve: bool) -> tuple[dict, str]:
    ax, chart = axes
    study = penguins()
    model = study.fold_model(C, fold - 1)
    held = np.isin(range(len(study.y)), study.folds[fold - 1][1])
    pictures.plane(ax, study.X, study.names)
    draw.banded_line(ax, model.line)
    draw.points(ax, study.X, study.y)
    draw.mark(ax, study.X[held], gid="given-held-out", **_HELD)
    draw.single_out(ax, study.X, held & model.wrong(study.X, study.y), "misclassified")
    ax.set_label(f"The training penguins, and the fit that leaves fold {fold} out")
    pictures.chart(chart, study, C, top=22)
    entries: list[style.Entry] = [(_HELD, "held out"), ("misclassified", "held out, wrong")]
    entries += [("training", "training errors"), ("validation", "CV errors")]
    entries += [*style.LINES, "given-cursor"]
    draw.legend(ax, [*style.class_entries(study.classes), *entries], below=True)
    counts = study.fold_errors[C]
    readouts: dict = {f"training errors (one fit to all {len(held)})": study.training_errors(C)}
    if curve:
        pictures.curve(chart, study.cv_errors, "validation", gid="cv-errors")
        readouts["CV errors"] = f"{' + '.join(map(str, counts))} = {sum(counts)}"
    return readouts, (
        f"This line was fitted to {(~held).sum()} birds. Of the {held.sum()} held out in fold "
        f"{fold}, it gets {counts[fold - 1]} wrong."
    )


def _held_out(state: Mapping[str, Any]) -> str:
    study, fold = penguins(), state["fold"]
    size, wrong = len(study.folds[fold - 1][1]), study.fold_errors[state["C"]][fold - 1]
    return (
        f"Fold {fold} is held out: the {size} birds in boxes. The line is fitted to the other "
        f"birds, and gets {wrong} of the {size} wrong."
    )


def _both_counts(remark: str) -> Callable[[Mapping[str, Any]], str]:
    def sentence(state: Mapping[str, Any]) -> str:
        study, C = penguins(), state["C"]
        return (
            f"C = {number(C)} gives {study.training_errors(C)} training errors and "
            f"{study.cv_errors(C)} CV errors. {remark}"
        )

    return sentence


@course_lab
def folds() -> Plan:
    return Plan(
        _folds,
        panels=(3, 2),
        C=pictures.price_slider(OPENING_C),
        fold=widgets.IntSlider(1, min=1, max=len(penguins().folds), description="fold"),
        curve=widgets.Checkbox(False, description="show CV errors"),
        tour=Tour(
            (_held_out,),
            (_held_out, {"fold": 2}),
            ("Hold out each fold in turn, and add the CV errors: {CV errors}.", {"curve": True}),
            (_both_counts("No C has fewer training errors."), {"C": 100}),
            (_both_counts("No C has fewer CV errors, so we choose it."), {"C": penguins().best}),
        ),
    )


@cache
def four_features() -> tuple[Study, Model]:
    study = _study(*FEATURES)
    return study, Model.of(study.X, study.y, 1.0, True)


def _flat_slice(axes: list[Axes], pair: tuple[int, int]) -> tuple[dict, str]:
    ax, scores = axes
    study, model = four_features()
    shown = list(pair)
    hidden = np.delete(np.arange(len(FEATURES)), shown)
    w, P = model.line.w, study.X[:, shown]
    cut = Line(w[shown], model.line.b + w[hidden] @ study.X[:, hidden].mean(axis=0))
    seeming = cut.predict(P) != study.y
    pictures.plane(ax, P, [study.names[j] for j in shown])
    draw.boundary(ax, cut)
    draw.points(ax, P, study.y)
    draw.single_out(ax, P, seeming, "misclassified")
    panels.title(ax, "A flat slice")
    ax.set_label("Two of the four features, and a slice of the boundary")
    pictures.fitted(scores, study, model)
    panels.title(scores, "The scores")
    entries: list[style.Entry] = ["free", "bounded", ("misclassified", "wrong side"), *style.LINES]
    draw.legend(ax, [*style.class_entries(study.classes), *entries], below=True)
    readouts = {"on the wrong side in the slice": int(seeming.sum())}
    readouts["true training errors"] = int(model.missed.sum())
    first, second = (study.names[j].split(" (")[0] for j in hidden)
    return readouts, f"The slice assumes that every bird has the average {first} and {second}."


@course_lab
def flat_slice() -> Plan:
    names = [name.split(" (")[0] for name in FEATURES.values()]
    pairs = [(f"{names[i]} and {names[j]}", (i, j)) for i, j in combinations(range(len(names)), 2)]
    seeming = "{on the wrong side in the slice}"
    tour = Tour(
        (
            "The fit uses four features, and makes {true training errors} errors. In this slice, "
            f"{seeming} birds look wrong.",
        ),
        (f"The same fit, with two other axes. Now {seeming} birds look wrong.", {"pair": (2, 3)}),
        (
            f"In this slice of a fit to four features, {seeming} birds look wrong. The scores show "
            "the true {true training errors} errors.",
            {"pair": (1, 3)},
        ),
    )
    menu = widgets.Dropdown(options=pairs, description="axes")
    return Plan(_flat_slice, panels=2, pair=menu, tour=tour)
