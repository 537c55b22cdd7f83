"""Makes a notebook's kernel display labs, figures and exercises as the book needs them."""

import hashlib
from functools import partial
from pathlib import Path
from typing import Any

from IPython.display import display
from matplotlib.figure import Figure

from svmlessons.kit.exercise import Exercise, Feedback
from svmlessons.kit.in_lab import InLab
from svmlessons.kit.moves import moves_of
from svmviz import Lab
from svmviz_course.book.recording import MIME
from svmviz_course.book.recording.lab_verdicts import RecordedLab, judged
from svmviz_course.book.recording.packing import packed
from svmviz_course.book.recording.recorder import Recorder
from svmviz_course.book.recording.stills import still, wide_still
from svmviz_course.book.recording.verdicts import SaveFile, described
from svmviz_course.in_kernel import display_with, handout

_RECORDED: dict[Lab, RecordedLab] = {}


def prepare(folder: str) -> None:
    """Runs before the notebook's own cells. Recordings and pictures are written to the folder."""

    def save(content: bytes, ending: str) -> str:
        name = f"{hashlib.sha256(content).hexdigest()[:12]}.{ending}"
        Path(folder, name).write_bytes(content)
        return name

    def check(exercise: Exercise, answer: object = ...) -> Feedback:
        description = described(exercise, save)
        if isinstance(exercise.judge, InLab) and isinstance(answer, Lab) and answer in _RECORDED:
            description["recorded"] = judged(exercise.judge, _RECORDED[answer], save)
        display({MIME: {"exercise": description}}, raw=True)
        return Feedback("not attempted", "")

    Exercise.check = check  # type: ignore[method-assign,assignment]
    display_with(object, partial(_bundle, save))


def _bundle(save: SaveFile, shown: Any) -> dict[str, Any] | None:
    if isinstance(shown, Lab):
        return {MIME: {"lab": _lab(shown, save)}}
    if isinstance(shown, Figure):
        return {MIME: {"figure": still(shown, save)}}
    if callable(getattr(shown, "figure", None)):  # such as the form of 09, which holds a lab
        return {MIME: {"figure": still(shown.figure(), save), "needs_python": True}}
    own = getattr(shown, "_repr_mimebundle_", None) if not isinstance(shown, type) else None
    return own(include=None, exclude=None) if own else None


def _lab(lab: Lab, save: SaveFile) -> dict[str, Any]:
    figure, sentence = handout(lab)
    moves = moves_of(lab)
    files, states = {}, {}
    for width in ("wide", "narrow"):
        recorder = Recorder(lab, moves, narrow=width == "narrow")
        files[width] = save(packed(recorder.record()).encode(), "js")
        states[width] = [scene.state for scene, _ in recorder.scenes]
    lab.lab_state.free()
    _RECORDED[lab] = RecordedLab(lab, files["wide"], states)
    return {
        "still": wide_still(figure, save) | {"sentence": sentence},
        "frames": sum(map(len, states.values())),
        **files,
    }
