"""Which combinations of settings to record. These numbers set the book's size and building time."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from math import ceil, prod
from typing import Any

from svmviz_course.book.recording.parameters import Control, Handle, Parameter, Settings

Choices = Mapping[Parameter, Sequence[Any]]

FEW = 250  # with no more combinations than this, all are recorded
STOPS = 41  # of a slider
_STOPS_IN_A_PRESET = 21
_STOPS_IN_A_PAIR = 21  # with the switches, or with a handle
_ACROSS = 8  # stops of each of two sliders that move together
_ON_LINES = 170  # combinations of handles that each keep to a line
_ON_LINES_WITH_A_SLIDER = 330
_SWITCHED = 4  # combinations of switches, with each of which every slider works
_SETTINGS_FOR_A_DRAG = 2  # besides the opening's


def most_places(*, main: bool, opening: bool, alone: bool) -> int:
    """Of a handle's grid. A lab with no controls can afford a finer one."""
    if main and opening:
        return 160 if alone else 66
    return 40 if main or opening else 25


@dataclass(frozen=True)
class Plan:
    """Settings to record around `start`, some of them twice. `toured` are those of the tour."""

    choices: Choices
    start: Settings
    toured: Sequence[Settings]

    def for_a_preset(self, most_stops: int = _STOPS_IN_A_PRESET) -> Iterator[Settings]:
        """Every combination if there are few. Otherwise each parameter changes by itself."""
        if _count(self.choices) <= FEW:
            yield from self._product({each: self._values(each) for each in self.choices})
            return
        for parameter in self.choices:
            most = most_stops if parameter in self._sliders else None
            yield from self._product({parameter: self._values(parameter, most)})
        if _count(self._switches) <= FEW:
            yield from self._product(self._switches)

    def for_the_opening(self, on_lines: Choices) -> Iterator[Settings]:
        """Also the combinations that a lesson is likely to ask for."""
        yield from self.for_a_preset(STOPS)
        if _count(self.choices) <= FEW:
            return
        yield from self._controls_together()
        handles = [each for each in self.choices if isinstance(each, Handle)]
        if not handles:
            return
        main = handles[0]
        as_toured = [  # the controls, at each step of the tour that has moved the main handle
            {**self.start, **{control: step[control] for control in self._controls}}
            for step in self.toured
            if step[main] != self.start[main]
        ]
        others = {tuple(s.values()): s for s in [*as_toured, *self._product(self._switches)]}
        others.pop(tuple(self.start.values()), None)
        for rest in list(others.values())[:_SETTINGS_FOR_A_DRAG]:
            yield from self._product({main: self._values(main)}, rest)
        if on_lines.keys() == set(handles):
            yield from self._handles_together(on_lines, as_toured)

    def _controls_together(self) -> Iterator[Settings]:
        """All of them, or else the switches with each slider, and a pair of sliders."""
        if _count(self._controls) <= FEW:
            yield from self._product({each: self._values(each) for each in self._controls})
            return
        if _count(self._switches) <= _SWITCHED:
            for slider in self._sliders:
                stops = self._values(slider, _STOPS_IN_A_PAIR)
                yield from self._product({**self._switches, slider: stops})
        if len(self._sliders) == 2:
            yield from self._product({each: self._values(each, _ACROSS) for each in self._sliders})

    def _handles_together(self, on_lines: Choices, as_toured: list[dict]) -> Iterator[Settings]:
        """Each keeps to its line. The slider moves with them, if there is only one."""
        has_one_slider = len(self._sliders) == 1
        together = [*on_lines, *self._sliders] if has_one_slider else list(on_lines)
        limit = _ON_LINES_WITH_A_SLIDER if has_one_slider else _ON_LINES
        plan = replace(self, choices={**self.choices, **on_lines})
        for most in range(_STOPS_IN_A_PAIR, 2, -1):
            fewer = {each: plan._values(each, most) for each in together}
            if _count(fewer) <= limit:
                break
        yield from self._product(fewer)
        if as_toured and not has_one_slider:
            yield from self._product(fewer, as_toured[-1])

    @cached_property
    def _controls(self) -> Choices:
        return {each: values for each, values in self.choices.items() if isinstance(each, Control)}

    @cached_property
    def _sliders(self) -> list[Parameter]:
        return [c for c in self.choices if isinstance(c, Control) and c.kind == "slider"]

    @cached_property
    def _switches(self) -> Choices:
        return {c: values for c, values in self._controls.items() if c not in self._sliders}

    def _values(self, parameter: Parameter, most: int | None = None) -> list[Any]:
        """Its choices, or about `most` of them, and its settings at the start and on the tour."""
        choices = thinned(self.choices[parameter], most) if most else self.choices[parameter]
        toured = [step[parameter] for step in self.toured]
        return list(dict.fromkeys([self.start[parameter], *choices, *toured]))

    def _product(self, varied: Choices, rest: Settings | None = None) -> Iterator[Settings]:
        for values in product(*varied.values()):
            yield {**(rest or self.start), **dict(zip(varied, values, strict=True))}


def _count(choices: Choices) -> int:
    return prod(map(len, choices.values()))


def thinned(stops: Sequence[Any], most: int) -> list[Any]:
    """Evenly spaced stops, and both ends."""
    stride = max(1, ceil((len(stops) - 1) / (most - 1)))
    return [*stops[::stride], stops[-1]]
