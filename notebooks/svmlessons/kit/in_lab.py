"""The judge of an exercise that is answered in a lab."""

import inspect
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from svmlessons.kit.exercise import NotAttempted, Wrong, praise_in
from svmviz import Lab
from svmviz_labs.values import private_copy, same

State = Mapping[str, Any]

TOURED = (
    "The lab shows the demonstration of “Show me”. Press Undo or Reset, and find an answer "
    "yourself. Then run this cell again."
)
BEFORE_THE_TOUR = "This is about your own work, from before “Show me”. Press Undo to see it."
UNTOUCHED = "Change something in the lab, then run this cell again."


@dataclass(frozen=True)
class InLab:
    """`which` finishes the sentence "Pass ...".

    `judge` gets the items of the lab's state that it names, and nothing else, so a rebuilt lab
    fares the same. While the lab shows its tour, the work from before the tour is judged.
    `answer_in` names the items that hold the answer, if the others only change what is shown.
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
        answer_in = list(self.answer(lab.lab_state.opening, lab))
        lab_state = lab.lab_state
        history = lab_state.own_history()
        while history and lab_state.is_the_tours(history[-1], answer_in):
            history.pop()
        if history and history[-1] is lab_state.scene:
            return self.verdict(lab.state, lab)
        # One who has only moved away from the tour's answer and back has no earlier work to judge.
        if not history or history[-1].step == lab_state.scene.step:
            raise NotAttempted(TOURED)
        try:
            return f"{self.verdict(history[-1].state, lab)} {BEFORE_THE_TOUR}".strip()
        except NotAttempted:
            raise NotAttempted(TOURED) from None
        except Wrong as wrong:
            raise Wrong(
                f"{BEFORE_THE_TOUR} {wrong}", detail=wrong.detail, draw=wrong.draw
            ) from None

    def answer(self, state: State, lab: Lab) -> State:
        """The items of one of the lab's states that hold the answer."""
        names = self._keywords_from(lab)
        return {
            name: state[name] for name in self.answer_in or self._holding_the_answer(names, lab)
        }

    def verdict(self, state: State, lab: Lab) -> str:
        """On one of the lab's states, however it was reached."""
        names = self._keywords_from(lab)
        try:
            return self._praise({name: private_copy(state[name]) for name in names})
        except Wrong as wrong:
            if not self._is_untouched({k: state[k] for k in self.answer_in or names}, lab):
                raise
            # A pasted copy opens with the student's work in it, so it must hear the reason too.
            raise NotAttempted(f"{UNTOUCHED} Now: {wrong}") from None

    def _keywords_from(self, lab: Lab) -> list[str]:
        parameters, names = inspect.signature(self.judge).parameters, list(lab.state)
        if not any(each.kind is each.VAR_KEYWORD for each in parameters.values()):
            names = [name for name in names if name in parameters]
        if not _takes(self.judge, names):
            needed, given = ", ".join(parameters), ", ".join(lab.state)
            detail = f"The check reads {needed}. This lab has {given}."
            raise Wrong(f"Pass {self.which}.", detail=detail)
        return names

    def _holding_the_answer(self, names: list[str], lab: Lab) -> list[str]:
        return names

    def _is_untouched(self, answer: State, lab: Lab) -> bool:
        return all(same(value, lab.lab_state.opening[name]) for name, value in answer.items())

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

    def _keywords_from(self, lab: Lab) -> list[str]:
        if not _takes(self.judge, list(lab.state)):
            raise Wrong(f"Pass {self.which}.")
        return list(lab.state)

    def _holding_the_answer(self, names: list[str], lab: Lab) -> list[str]:
        """No exercise of the course is answered with a tick box."""
        return [name for name in names if not isinstance(lab.lab_state.opening[name], bool)]

    def _is_untouched(self, answer: State, lab: Lab) -> bool:
        return False


def _takes(judge: Callable[..., object], names: list[str]) -> bool:
    try:
        inspect.signature(judge).bind(**dict.fromkeys(names))
    except TypeError:
        return False
    return True
