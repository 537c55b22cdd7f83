"""The judges of a choice among options, and of several such choices."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from svmlessons.kit.blanks import Blanks, Words
from svmlessons.kit.exercise import Exercise, Wrong

Option = str | int


@dataclass(frozen=True)
class Choice:
    """One of several options: letters, words, or the numbers of a derivation's steps.

    `others` says of every other option why it is not the answer.
    """

    right: Option
    praise: str = ""
    others: Mapping[Option, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not isinstance(self.others, Mapping) or not self.others:
            raise ValueError('Give the wrong options as others={"B": "Why B is wrong."}.')
        options = [self.right, *self.others]
        if len(set(map(_plain, options))) < len(options):
            raise ValueError(f"Two of the options {options} read the same. Drop or rename one.")

    def __call__(self, answer: object) -> str:
        options = {_plain(option): option for option in (self.right, *self.others)}
        if _plain(answer) not in options:
            *some, last = sorted(map(repr, options.values()))
            raise Wrong(f"The answer should be one of {', '.join(some)} and {last}.")
        chosen = options[_plain(answer)]
        if chosen != self.right:
            raise Wrong(self.others[chosen])
        return self.praise


def _plain(option: object) -> str:
    """One spelling for "B", "b" and "(b)", and one for 3, 3.0 and "step 3"."""
    text = str(option).strip().lower().removeprefix("step").removesuffix(".0")
    return text.strip(" ().")


def multiple_choice(
    right: Option, praise: str, others: Mapping[Option, str], *, hints: Sequence[str], solution: str
) -> Exercise:
    """An exercise that a `Choice` judges. The right answer is added to its solution, as code."""
    code = f"```python\nanswer = {json.dumps(right, ensure_ascii=False)}\n```"
    worked = f"{solution.strip()}\n\n{code}"
    return Exercise(Choice(right, praise, others), hints=hints, solution=worked)


@dataclass(frozen=True)
class Matching:
    """Several items, each of which takes one of the same options.

    `items` maps a name to (its option, what to say of any other, or of each other). The message
    starts with `opening`, which has {} for the name. The answer is a dict or a list, and `what`
    finishes the sentence "Give ...". `read` turns an answer of another form into a list.
    """

    options: Sequence[Option]
    items: Mapping[str, tuple[Option, str | Mapping[Option, str]]]
    praise: str
    _: KW_ONLY
    opening: str
    what: str = ""
    read: Callable[[object], Sequence[Option]] | None = None

    def __call__(self, answer: object) -> str:
        if self.read:
            answer = self.read(answer)
        elif isinstance(answer, dict):
            answer = [answer.get(name) for name in self.items]
        if not isinstance(answer, list | tuple) or len(answer) != len(self.items):
            raise Wrong(f"Give {self.what}.")
        options = {str(option).lower(): option for option in self.options}
        for word, (name, (right, why)) in zip(answer, self.items.items(), strict=True):
            chosen = options.get(" ".join(str(word).lower().split()))
            if chosen is None:
                *some, last = (f'"{option}"' for option in self.options)
                raise Wrong(f"For {name}, choose {', '.join(some)} or {last}.")
            if chosen != right:
                reason = why if isinstance(why, str) else why[chosen]
                raise Wrong(f"{self.opening.format(name)} {reason}")
        return self.praise

    @property
    def blanks(self) -> Blanks:
        return Blanks([Words(name, right, self.options) for name, (right, _) in self.items.items()])
