"""The judge of an exercise that is answered in a lab."""

import inspect
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from svmlessons.kit.exercise import NotAttempted, Wrong, praise_in
from svmviz import Lab
from svmviz_labs.values import same

State = Mapping[str, Any]

TOURED = (
    "The lab stands where “Show me” put it. Press Reset, and find an answer yourself. Then run "
    "this cell again."
)
UNTOUCHED = "Change something in the lab, then run this cell again."


@dataclass(frozen=True)
class InLab:
    """`which` finishes the sentence "Pass ...".

    `judge` gets the items of the lab's state that it names, and nothing else, so a rebuilt lab
    fares the same. What the lab's tour has set is no attempt. `answer_in` names the items that hold
    the answer, if the others only change what is shown.
    """

    judge: Callable[..., str | bool]
    which: str = "the lab that the question is about"
    answer_in: Sequence[str] = ()

    def __post_init__(self) -> None:
        if not callable(self.judge) or not isinstance(self.which, str):
            raise ValueError("InLab takes a function of the lab's keywords. The lab goes to check.")

    def __call__(self, lab: object) -> str:
        if not isinstance(lab, Lab):
            raise Wrong(f"Pass {self.which}.")
        state = self._keywords_from(lab)
        answer = {name: state[name] for name in self.answer_in or state}
        try:
            praise = self._praise(state)
        except Wrong as wrong:
            if not self._is_untouched(answer, lab):
                raise
            # A pasted copy opens with the student's work in it, so it must hear the reason too.
            raise NotAttempted(f"{UNTOUCHED} As it stands: {wrong}") from None
        if _is_set_by_the_tour(answer, lab):
            raise NotAttempted(TOURED)
        return praise

    def _keywords_from(self, lab: Lab) -> State:
        parameters, state = inspect.signature(self.judge).parameters, lab.state
        if not any(each.kind is each.VAR_KEYWORD for each in parameters.values()):
            state = {name: state[name] for name in state if name in parameters}
        if not _takes(self.judge, state):
            needed, given = ", ".join(parameters), ", ".join(lab.state)
            detail = f"The check reads {needed}. This lab has {given}."
            raise Wrong(f"Pass {self.which}.", detail=detail)
        return state

    def _is_untouched(self, answer: State, lab: Lab) -> bool:
        return _is_part_of(answer, lab.lab_state.opening)

    def _praise(self, state: State) -> str:
        try:
            return praise_in(self.judge(**state))
        except ValueError as error:
            *_, (frame, _) = traceback.walk_tb(error.__traceback__)
            if not frame.f_globals.get("__name__", "").startswith(("svmviz", "svmlessons.")):
                raise  # a fault of the judge
            raise Wrong(str(error)) from None  # the state has no line or no fit, as the lab says


class InCourseLab(InLab):
    """Its judge names the whole state, which tells its lab from the others in the notebook.

    The judge also raises NotAttempted itself, as a pasted copy of a lab has another opening state.
    """

    def _keywords_from(self, lab: Lab) -> State:
        if not _takes(self.judge, lab.state):
            raise Wrong(f"Pass {self.which}.")
        return lab.state

    def _is_untouched(self, answer: State, lab: Lab) -> bool:
        return False


def _takes(judge: Callable[..., object], state: State) -> bool:
    try:
        inspect.signature(judge).bind(**state)
    except TypeError:
        return False
    return True


def _is_part_of(answer: State, state: State) -> bool:
    return all(same(value, state[name]) for name, value in answer.items())


def _is_set_by_the_tour(answer: State, lab: Lab) -> bool:
    """Reset ends a tour, so after it the student may come to the same answer by hand."""
    step = lab.lab_state.scene.step
    if not step:
        return False
    stop, _ = lab.lab_state.tour_scenes[step]
    return _is_part_of(answer, stop.state)
