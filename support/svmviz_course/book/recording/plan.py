"""Which combinations of settings to record. These numbers set the book's size and building time."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product
from math import prod
from typing import Any

from svmviz_course.book.recording.dials import Control, Dial, Handle

Settings = Mapping[Dial, Any]
Choices = Mapping[Dial, Sequence[Any]]

FEW = 250  # with no more combinations than this, all are recorded
_STOPS, _STOPS_IN_A_PRESET = 41, 21  # of a slider
_STOPS_IN_A_PAIR = 21  # with the switches, or with a handle
_ACROSS = 8  # stops of each of two sliders that move together
_ON_RAILS, _RAILS_AND_SLIDER = 170, 330  # combinations of handles that each keep to a line
_SWITCHED = 4  # combinations of switches, with each of which every slider works
_SETTINGS_FOR_A_DRAG = 2  # besides the opening's


def most_places(*, main: bool, opening: bool, alone: bool) -> int:
    """Of a handle's grid. A lab with no controls can afford a finer one."""
    if main and opening:
        return 160 if alone else 66
    return 40 if main or opening else 25


def planned(
    choices: Choices, rails: Choices, start: Settings, toured: Sequence[Settings], *, opening: bool
) -> Iterator[Settings]:
    """Settings to record around `start`, some of them twice. `toured` are those of the tour.

    Each dial turns by itself. From the opening state, so do the pairs that a lesson is likely to
    ask for: a switch and a slider, two sliders, and the main handle with the tour's settings.
    Handles that have `rails` move together there, and with the slider if there is only one.
    """

    def block(varied: Choices, rest: Settings = start) -> Iterator[Settings]:
        for settings in product(*varied.values()):
            yield {**rest, **dict(zip(varied, settings, strict=True))}

    def some(dial: Dial, most: int = 0, of: Choices = choices) -> list[Any]:
        every = _thinned(of[dial], most) if most else of[dial]
        return list(dict.fromkeys([start[dial], *every, *(stop[dial] for stop in toured)]))

    controls = [dial for dial in choices if isinstance(dial, Control)]
    sliders = [control for control in controls if control.kind == "slider"]
    switches: Choices = {dial: choices[dial] for dial in controls if dial not in sliders}
    handles = [dial for dial in choices if isinstance(dial, Handle)]
    if _count(choices) <= FEW:
        yield from block({dial: some(dial) for dial in choices})
        return
    most = _STOPS if opening else _STOPS_IN_A_PRESET
    for dial in choices:
        yield from block({dial: some(dial, most if dial in sliders else 0)})
    if _count(switches) <= FEW:
        yield from block(switches)
    if not opening:
        return
    if _count({dial: choices[dial] for dial in controls}) <= FEW:
        yield from block({dial: some(dial) for dial in controls})
    else:
        for slider in sliders if _count(switches) <= _SWITCHED else ():
            yield from block({**switches, slider: some(slider, _STOPS_IN_A_PAIR)})
        for pair in combinations(sliders, 2) if len(sliders) == 2 else ():
            yield from block({slider: some(slider, _ACROSS) for slider in pair})
    if handles:
        main = handles[0]
        dragged = [stop for stop in toured if stop[main] != start[main]]
        wanted = [{**start, **{dial: stop[dial] for dial in controls}} for stop in dragged]
        others = {tuple(each.values()): each for each in [*wanted, *block(switches)]}
        others.pop(tuple(start.values()), None)
        for rest in list(others.values())[:_SETTINGS_FOR_A_DRAG]:
            yield from block({main: some(main)}, rest)
    if handles and rails.keys() == set(handles):
        together = [*rails, *(sliders if len(sliders) == 1 else ())]
        every: Choices = {**choices, **rails}
        for most in range(_STOPS_IN_A_PAIR, 2, -1):
            thinned = {dial: some(dial, most, every) for dial in together}
            if _count(thinned) <= (_RAILS_AND_SLIDER if len(together) > len(rails) else _ON_RAILS):
                break
        yield from block(thinned)
        if len(together) == len(rails) and wanted:
            yield from block(thinned, wanted[-1])


def _count(choices: Choices) -> int:
    return prod(map(len, choices.values()))


def _thinned(stops: Sequence[Any], most: int) -> list[Any]:
    """Evenly spaced stops, and both ends."""
    stride = max(1, -((1 - len(stops)) // (most - 1)))
    return [*stops[::stride], stops[-1]]
