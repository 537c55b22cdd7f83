"""`Tour`: a lab's demonstration, its sentences, and the states between two steps."""

import re
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from svmviz_labs.conventions import Conventions
from svmviz_labs.points import Points, coordinates, moved
from svmviz_labs.render.notes import as_text
from svmviz_labs.scene import State

Interpolator = Callable[[Any, Any, float], object]  # (start, end, share of the way) -> a value


class Tour:
    """What "Show me" does in a lab. Give it to `Lab` under any keyword, such as `tour=`.

    Each step is `(sentence, move, ...)`, and goes on from the step before. A move is a dict of
    changes, a function of the state that returns one, the name of a preset or a button, or "pin".
    In a sentence, `{name}` stands for a readout or an item of the state. A sentence may also be a
    function of the state.

    key: the index of the step that makes the point. A handout prints its picture.
    """

    def __init__(self, *steps: tuple[Any, ...], key: int = -1) -> None:
        for step in steps or [()]:
            if not (isinstance(step, tuple) and step and _is_sentence(step[0])):
                raise ValueError(f'A step of a tour is ("A sentence.", move, ...), not {step!r}.')
        if key not in range(-len(steps), len(steps)):
            raise ValueError(f"key must be the index of a step, 0 to {len(steps) - 1}, not {key}.")
        self.steps = steps
        self.key = key % len(steps)


def _is_sentence(value: object) -> bool:
    return isinstance(value, str) or callable(value)


def filled_in(
    sentence: str, state: State, readouts: Mapping[str, str], conventions: Conventions
) -> str:
    """The sentence, with each {name} replaced by a readout or an item of the state."""
    by_label = {conventions.label(name): value for name, value in state.items()}
    values = {**by_label, **state, **readouts}

    def fill(found: re.Match[str]) -> str:
        name = found[1] if found[1] in values else conventions.label(found[1])
        if name not in values:
            names = ", ".join([*readouts, *state])
            raise ValueError(f"The tour's sentence has {found[0]}, but at that step has: {names}.")
        return as_text(values[name], conventions.number)

    return re.sub(r"\{([^{}]+)\}", fill, sentence)


def state_between(
    start: State,
    end: State,
    time: float,
    points: Mapping[str, Points],
    sliders: Mapping[str, Interpolator],
) -> dict[str, Any]:
    """The state at a time from 0 to 1. Points and sliders move smoothly, the rest at once."""
    share = time**2 * (3 - 2 * time)  # slow at both ends
    state = dict(end)
    for name, interpolate in sliders.items():
        if start[name] != end[name]:
            state[name] = interpolate(start[name], end[name], share)
    for name, control in points.items():
        here, there = coordinates(start[name]), coordinates(end[name])
        if here.shape == there.shape and (here != there).any():
            rows = np.flatnonzero((here != there).any(axis=1))
            places = here[rows] + share * (there[rows] - here[rows])
            if control.constrain:
                places = np.array([control.constrain(place, state) for place in places])
            state[name] = moved(end[name], rows, places)
    return state
