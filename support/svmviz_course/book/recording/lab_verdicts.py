"""What the judge of an exercise says to each recorded frame of its lab. js/lab_answers.js asks."""

import hashlib
import json
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from svmlessons.kit.exercise import NotAttempted, Wrong
from svmlessons.kit.in_lab import TOURED, InLab
from svmviz import Lab
from svmviz_course.book.recording.packing import as_script
from svmviz_course.book.recording.parameters import State, fingerprint
from svmviz_course.book.recording.verdicts import SaveFile


@dataclass(frozen=True)
class RecordedLab:
    lab: Lab
    file: str  # of its wide recording, by which the page finds it
    states: Mapping[str, Sequence[State]]  # for each width, of each frame


def judged(judge: InLab, recorded: RecordedLab, save: SaveFile) -> dict[str, str] | None:
    """None unless, at each width, a reader can reach a right answer that is not the tour's."""
    frames = {width: list(map(_name, states)) for width, states in recorded.states.items()}
    states = dict(zip(chain(*frames.values()), chain(*recorded.states.values()), strict=True))
    lab = recorded.lab
    toured = [fingerprint(judge.answer(scene.state, lab)) for scene, _ in lab.lab_state.tour_scenes]
    verdicts = {name: _verdict(judge, state, lab, toured) for name, state in states.items()}
    own = {name for name, each in verdicts.items() if each["kind"] == "right" and not each["steps"]}
    if any(own.isdisjoint(names) for names in frames.values()):
        return None
    table = {"frames": frames, "verdicts": verdicts, "toured": _for_the_page(TOURED)}
    return {"lab": recorded.file, "verdicts": save(as_script(json.dumps(table)).encode(), "js")}


def _name(state: State) -> str:
    """A reader's answer is stored by this name, which outlasts a new recording."""
    return hashlib.sha256(repr(fingerprint(state)).encode()).hexdigest()[:10]


def _verdict(judge: InLab, state: State, lab: Lab, toured: list[Hashable]) -> dict[str, Any]:
    """`toured` is the answer at each step of the tour, and "steps" are those that show this one."""
    try:
        kind, message = "right", judge.verdict(state, lab)
    except NotAttempted as error:
        kind, message = "unfinished", str(error)
    except Wrong as error:
        kind, message = "wrong", str(error)
    answer = fingerprint(judge.answer(state, lab))
    steps = [step for step, its in enumerate(toured) if step and its == answer]
    return {"kind": kind, "message": _for_the_page(message), "steps": steps}


def _for_the_page(message: str) -> str:
    return message.replace("run this cell again", "check again")
