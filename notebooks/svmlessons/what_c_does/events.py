"""The exact path in C: where its events are, and what happens at each."""

from functools import cache

import numpy as np

from svmlessons.kit import number
from svmlessons.kit.labs import State
from svmlessons.kit.rows import in_words
from svmlessons.what_c_does.sweeps import data_set, fit_at, stops
from svmviz import Solution, breakpoints

_SAME = 1e-9  # a slider rounds the C of an event, by less than this share

# (zone before, zone after): (what one point does, what several do)
_MOVES = {
    (-1, 0): (
        "loses its slack and reaches its margin line",
        "lose their slack and reach their margin lines",
    ),
    (1, 0): ("is met by its margin line", "are met by their margin lines"),
    (0, 1): ("leaves its margin line, outwards", "leave their margin lines, outwards"),
    (0, -1): ("leaves its margin line and gets slack", "leave their margin lines and get slack"),
    (-1, 1): ("crosses its margin line, outwards", "cross their margin lines, outwards"),
    (1, -1): ("crosses its margin line and gets slack", "cross their margin lines and get slack"),
}


@cache
def events(name: str) -> np.ndarray:
    return breakpoints(*data_set(name))


@cache
def path(name: str) -> tuple[Solution, ...]:
    """A solve at every event, and many between: α and b can have kinks where w has none."""
    Cs = np.union1d(stops(per_decade=20), events(name))
    return tuple(fit_at(name, C) for C in Cs)


@cache
def pieces(name: str) -> tuple[Solution, ...]:
    """One fit from before the first event, one from between each two, and one after the last."""
    ends = np.array([0, *events(name), 2 * events(name)[-1]])
    return tuple(fit_at(name, C) for C in (ends[:-1] + ends[1:]) / 2)


def zones(fit: Solution) -> np.ndarray:
    """−1 for a point with slack, 0 for one on its margin line, and 1 for one beyond."""
    return np.sign(fit.functional_margins - 1).astype(int)


def next_event(state: State) -> State:
    later = [C for C in events(state["data"]) if state["C"] * (1 + _SAME) < C]
    return {"C": float(later[0])} if later else {}


def previous_event(state: State) -> State:
    earlier = [C for C in events(state["data"]) if state["C"] * (1 - _SAME) > C]
    return {"C": float(earlier[-1])} if earlier else {}


def reached(Cs: np.ndarray, C: float) -> np.ndarray:
    """Which of Cs are at or below the cursor."""
    return Cs <= C * (1 + _SAME)


def describe(name: str, fit: Solution) -> str:
    """What is happening at this fit's C, as C rises."""
    Cs = events(name)
    passed = int(reached(Cs, fit.C).sum())
    if passed and Cs[passed - 1] * (1 + _SAME) >= fit.C:
        before, after = map(zones, pieces(name)[passed - 1 : passed + 1])
        moves = []
        for (start, end), (singular, plural) in _MOVES.items():
            moved = (before == start) & (after == end)
            if moved.any():
                moves.append(
                    f"{in_words(moved, 'point')} {plural if moved.sum() > 1 else singular}"
                )
        text = f"Event {passed} of {len(Cs)}: {'; '.join(moves) or 'w changes direction'}."
    elif passed == len(Cs):
        text = "There are no more events."
    else:
        still = np.allclose(fit.w, fit_at(name, Cs[passed]).w, rtol=0, atol=1e-12)
        text = f"Before event {passed + 1} of {len(Cs)}: "
        text += "w stands still as C rises." if still else "w is moving as C rises."
    if passed < len(Cs):
        return text
    text += f" From C = {number(Cs[-1])} on,"
    if fit.slack.any():
        return f"{text} w is fixed and Σξ stays at {number(fit.slack.sum())}."
    return f"{text} the fit is exactly the hard margin."
