"""The form of notebook 09: from a student's file to a tested fit, with no cell to run again."""

import html
import io
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd
from matplotlib.figure import Figure

from svmlessons.your_own_data import results
from svmlessons.your_own_data.form_memory import FormMemory, Upload, Work
from svmlessons.your_own_data.picker import Picker, Unfinished
from svmlessons.your_own_data.study import Study
from svmviz import Lab
from svmviz_labs import outputs, scheduling
from svmviz_tables import Refusal

_STYLE = Path(__file__).with_name("form.css").read_text(encoding="utf-8")
_UPLOAD_AGAIN = (
    "An upload is a copy, so it does not follow the file on your computer. If you have changed "
    "that file, press “Upload a file” again."
)
_CAUTION = " You had seen a test result already, so this one may be too optimistic."
# What to do here, for each option of `read_data` that a refusal can ask for.
_ADVICE = {
    "header": "Set “header” in the reading options: yes for names, no for a title or data.",
    "decimal": "Set “decimal” in the reading options.",
    "sheet": "Set “sheet” in the reading options, or leave it empty for a text file.",
    "encoding": "Set “encoding” in the reading options.",
    "label": "Choose another label, or another file.",
    "features": "Choose other features.",
    "codes": "Choose below what it is. A row with a missing value is dropped.",
    "skip_bad_rows": "Or tick “drop the bad rows”.",
}


def _plain(paragraphs: Sequence[str], kind: str = "") -> str:
    """Text as HTML. The classes keep MathJax away from a student's dollar signs."""
    body = "".join(f"<p>{html.escape(text)}</p>" for text in paragraphs if text)
    role = "alert" if kind == "fault" else "status"
    return f'<div class="tex2jax_ignore mathjax_ignore {kind}" role="{role}">{body}</div>'


def _show(widget: widgets.DOMWidget, shown: bool) -> None:
    widget.layout.display = None if shown else "none"


def _tree(widget: widgets.Widget) -> Iterator[widgets.Widget]:
    """A widget, after all that it holds."""
    for child in getattr(widget, "children", ()):
        yield from _tree(child)
    yield widget


class Form:
    """Read a file, choose from it, cross-validate and test. With no path, it opens on a sample.

    `study` and `lab` are None while there is no fit to show.
    """

    def __init__(self, path: str | os.PathLike = "") -> None:
        self.study: Study | None = None
        self.lab: Lab | None = None
        self.worker: threading.Thread | None = None
        self._job: object = None  # a worker gives up as soon as this is no longer its own
        self._finished: dict[bool, Study] = {}  # by `standardise`, for the data below
        self._X, self._y = pd.DataFrame(), pd.Series()
        self._arguments: dict[str, Any] = {}  # those of `read_data` that give these
        self._looks: dict[tuple, list[str]] = {}  # the test results so far, by `_question`
        self._said: list[str] = []
        self._C: float | None = None  # the reader's own, in place of the best one

        self.notice = widgets.HTML(layout={"display": "none"})
        self._memory = FormMemory(os.fspath(path), self._notify)
        self.picker = pick = Picker(self._on_choice, os.fspath(path))
        self.standardise = widgets.Checkbox(True, description="standardise", indent=False)
        self.test = widgets.Button(description="Test this fit")
        self.report, self.status, self.verdicts = (widgets.HTML() for _ in range(3))
        self._stage = widgets.VBox()
        rows = [
            [pick.upload, pick.path, pick.again, pick.show_options],
            list(pick.options.values()),
            [pick.label, pick.negative, pick.positive],
            [pick.first, pick.second, pick.more, self.standardise],
            [pick.some],
        ]
        self._rows = [widgets.Box(row).add_class("svmviz-form-row") for row in rows]
        style = widgets.HTML(f"<style>{_STYLE}</style>", layout={"display": "none"})
        parts = [style, self._memory.writer, self.notice, *self._rows]
        parts += [self.report, self.status, pick.codes.row, pick.skip]
        parts += [self._stage, self.test, self.verdicts]
        self.widget = widgets.VBox(parts).add_class("svmviz-form")
        pick.show_options.observe(lambda _: self._arrange(), "value")
        self.standardise.observe(lambda _: self._on_choice(), "value")
        self.test.on_click(lambda _: self._test())
        self._start(wait=self.picker.is_sample)

    def _arrange(self) -> None:
        _show(self._rows[1], self.picker.show_options.value)
        _show(self._rows[4], self.picker.more.value == "some")
        _show(self.picker.skip, self.picker.skip.value)
        _show(self.test, bool(self.study and self.study.folds))

    def _say(self, sentences: Sequence[str], kind: str = "") -> None:
        self._said = list(sentences)
        self.status.value = _plain([" ".join(sentences)], kind)

    def _notify(self, sentence: str) -> None:
        self.notice.value = _plain([sentence], "request")
        _show(self.notice, bool(sentence))

    def _on_choice(self) -> None:
        with scheduling.drawing_lock():
            self._C = None
            pick = self.picker
            if saved := self._memory.work_for(pick.file):
                self._take(saved, pick.path.value, pick.upload.value)
            else:
                self._start()
            self._keep()

    def _readers_work(self) -> Work:
        return {
            "file": "" if self.picker.is_sample else self.picker.file,
            "uploaded": bool(self.picker.upload.value),
            "choices": self.picker.choices(),
            "content": self.picker.content,
            "standardise": self.standardise.value,
            "C": self._C,
            "tests": {question: list(looks) for question, looks in self._looks.items()},
        }

    def _keep(self) -> None:
        self._memory.keep(self._readers_work(), self.picker.upload.value)

    def _take(self, work: Work, path: str, upload: Upload) -> None:
        self.picker.take(work["choices"], path, upload)
        self.standardise.value = work["standardise"]
        self._looks |= work["tests"]
        self._C = work["C"] if work["content"] == self.picker.content else None
        self._start(wait=self.picker.is_sample)

    def _on_lab_change(self) -> None:
        if self.lab and self.study:
            C = self.lab.lab_state.own_history()[-1].state["C"]
            self._C = None if self.study.best == C else C
            self._keep()

    def _clear(self) -> None:
        self._job = object()
        self._stage.children = ()
        if self.lab:
            self.lab.close()
        self.study = self.lab = None

    def _start(self, *, wait: bool = False) -> None:
        """Drop the fit on show, and make one for the present choices."""
        with scheduling.drawing_lock():
            self._clear()
            self._arrange()
            self._say(["Reading…"])
            self.verdicts.value = ""
            try:
                study = self._study()
                if study.models or wait:
                    self._finish(study if study.models else study.run())
                    return
            except Exception as error:
                self._fail(error)
                return
            work = partial(self._work, study, self._job)
            self.worker = scheduling.in_background(partial(work, scheduling.drawing_lock_when_idle))
            if self.worker is None:
                work(scheduling.drawing_lock)

    def _study(self) -> Study:
        """The study of the present choices. The report says as much as could be read."""
        pick = self.picker
        about = f"File: {pick.file}"
        if pick.is_sample:
            about = "No file is chosen, so these are made-up salaries."
        elif pick.is_stale:
            about += f". {_UPLOAD_AGAIN}"
        self.report.value = _plain([about])
        unused = " ".join(pick.unused())
        self.report.value = _plain([about, unused])
        X, y, report, arguments = pick.data()
        self.report.value = _plain([about, " ".join(report), unused])
        if not (arguments == self._arguments and X.equals(self._X) and y.equals(self._y)):
            self._X, self._y, self._arguments = X, y, arguments
            self._finished = {}
        standardise = self.standardise.value
        if standardise in self._finished:
            return self._finished[standardise]
        return Study(X, y, standardise=standardise, classes=arguments["classes"])

    def _work(self, study: Study, job: object, turn: Callable[[], AbstractContextManager]) -> None:
        """Fit on a thread, so that the controls still answer, and a new choice stops the run."""
        steps = study.steps()
        for done in range(study.fits + 1):
            with turn():
                if self._job is not job:
                    return
                try:
                    if done == study.fits:
                        self._finish(study)
                        return
                    self.status.value = (
                        f'<progress aria-label="Fits done" value="{done}" max="{study.fits}">'
                        f"</progress> Fit {done + 1} of {study.fits}. A new choice starts afresh."
                    )
                    next(steps)
                except Exception as error:
                    self._fail(error)
                    return

    def _finish(self, study: Study) -> None:
        self.study = self._finished[study.standardise] = study
        self.lab = results.lab(study, self._finished.get(not study.standardise), self._arguments)
        self.lab.remembers = False
        if self._C is not None:
            self.lab.update(C=self._C)
        self.lab.lab_state.watchers.append(self._on_lab_change)
        self._stage.children = (self.lab.widget,)
        self._say(results.remarks(study))
        self.verdicts.value = _plain(self._looks.get(self._question(), []))
        self._arrange()

    def _fail(self, error: Exception) -> None:
        """The page shows a sentence, never a traceback."""
        said = [str(error)]
        if not isinstance(error, ValueError):
            said = [f"That could not be done ({error!r}). Try other choices, or another file."]
        if isinstance(error, Refusal) and error.option:
            said = [error.cause, _ADVICE[error.option]]
            self.picker.show_options.value |= error.option in self.picker.options
            if error.option == "skip_bad_rows":
                _show(self.picker.skip, True)
        if self.picker.upload.value and not isinstance(error, Unfinished):
            said.append("If you change the file, upload it again.")
        self._say(said, "request" if isinstance(error, Unfinished) else "fault")

    def _question(self) -> tuple:
        """Fits that answer one question share their test rows, whatever their features."""
        classes = sorted(map(str, self._arguments["classes"]))
        return self.picker.content, self._arguments["label"], *classes

    def _test(self) -> None:
        with scheduling.drawing_lock():
            if not (self.lab and self.study and self.study.folds):
                return
            looks = self._looks.setdefault(self._question(), [])
            result = results.verdict(self.study, self.lab.state["C"])
            if not any(result in look for look in looks):
                if looks:
                    result += _CAUTION
                looks.append(f"Test {len(looks) + 1}. {result}")
            self.verdicts.value = _plain(looks)
            self._keep()

    def figure(self) -> Figure:
        return self.lab.figure() if self.lab else Figure((8, 0.4))

    def close(self) -> None:
        """Take the form off the page, and stop its work. Showing it again brings it back."""
        with scheduling.drawing_lock():
            outputs.forget(self)
            self._clear()
            for widget in reversed([*_tree(self.widget)]):
                outputs.close(widget)

    def _repr_mimebundle_(self, **_: object) -> tuple[dict, dict]:
        with scheduling.drawing_lock():
            if self.widget.comm is None:
                for widget in _tree(self.widget):
                    outputs.reopen(widget)
                self._start(wait=self.picker.is_sample)
            self._memory.recall(self._readers_work, self._take)
            figure = self.figure()
            # The picture is made now, so it cannot show a file that is chosen later.
            caption = "Run this cell to get the form."
            if self.lab and self.picker.is_sample:
                caption += " The picture shows made-up data."
            figure.text(0.02, -0.02, caption, va="top", size=10)
            text = "\n".join(["Form (run this cell to make it live)", *self._said])
            png = io.BytesIO()
            figure.savefig(png, format="png", dpi=100, bbox_inches="tight", pad_inches=0.05)
            return outputs.mimebundle(self, self.widget, png.getvalue(), text)
