"""Which points of a lab move in the book, and the places that each can go to."""

from collections.abc import Iterable, Mapping
from itertools import pairwise, product

import numpy as np

from svmviz_course.book.recording.parameters import Handle, Parameter, State
from svmviz_labs.lab_state import LabState
from svmviz_labs.points import coordinates, movable

Place = tuple[float, ...]

_MOST_HANDLES = 3  # in a lab with no more handles than this, each has a part to play
_MOST_ACROSS = 36
_ROUND = np.array([1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10])


def main_handles(lab_state: LabState) -> list[Handle]:
    """The handles of the present scene to record. The first matters most.

    Of a crowd, they are those that the tour moves, or else the one nearest to the middle.
    """
    state = lab_state.scene.state
    handles = []
    for keyword, points in lab_state.points.items():
        handles += [Handle(keyword, row) for row in movable(points, state[keyword])]
    toured = [handle for handle in _toured(lab_state) if handle in handles]
    if len(handles) <= _MOST_HANDLES:
        return list(dict.fromkeys([*toured, *handles]))
    alone = [handle for handle in handles if len(coordinates(state[handle.keyword])) == 1]
    crowd = [handle for handle in handles if handle not in alone]
    of_the_crowd = [handle for handle in toured if handle in crowd][:2] or _middle(crowd, state)
    return list(dict.fromkeys([*toured[:1], *of_the_crowd, *alone]))[:_MOST_HANDLES]


def _middle(crowd: list[Handle], state: State) -> list[Handle]:
    if not crowd:
        return []
    crowd = [handle for handle in crowd if handle.keyword == crowd[0].keyword]
    P = np.array([handle.read(state) for handle in crowd])
    spread = (P - P.mean(axis=0)) / (P.std(axis=0) + 1e-12)
    return [crowd[np.linalg.norm(spread, axis=1).argmin()]]


def _toured(lab_state: LabState) -> list[Handle]:
    """The handles that the tour moves by themselves, the busiest first."""
    found = []
    states = [scene.state for scene, _ in lab_state.tour_scenes]
    for (before, after), keyword in product(pairwise(states), lab_state.points):
        here, there = coordinates(before[keyword]), coordinates(after[keyword])
        if here.shape != there.shape:
            continue
        rows = np.flatnonzero((here != there).any(axis=1))
        if len(rows) <= 2:
            found += [Handle(keyword, int(row)) for row in rows]
    return sorted(dict.fromkeys(found), key=found.count, reverse=True)


def places(lab_state: LabState, handle: Handle, most: float) -> list[Place]:
    """The finest grid through the handle's present place that has at most `most` places."""
    constrain = lab_state.points[handle.keyword].constrain
    state = lab_state.state
    for across in range(_MOST_ACROSS, 1, -1):
        grid = _lattice(lab_state, handle, across)
        if constrain and len(grid):
            grid = np.array([constrain(place, state) for place in grid], dtype=float)
        found = list(dict.fromkeys(map(tuple, (grid.round(10) + 0.0).tolist())))
        if len(found) <= most:
            break
    return sorted(found)


def allows(lab_state: LabState, handle: Handle, state: State) -> bool:
    """Whether a drag could put the handle there. A tour may go further, with other settings."""
    constrain = lab_state.points[handle.keyword].constrain
    place = np.array(handle.read(state))
    return not constrain or bool(np.allclose(constrain(place, state), place))


def on_lines(lab_state: LabState, grids: Mapping[Parameter, list]) -> dict[Parameter, list]:
    """For the handles that can keep to a line, places along it.

    The two grips of a line can: if each moves only across it, they still give nearly every line.
    """
    handles = [parameter for parameter in grids if isinstance(parameter, Handle)]
    state = lab_state.scene.state
    found: dict[Parameter, list] = {h: grids[h] for h in handles if _is_a_line(grids[h])}
    are_two_grips = len(handles) == 2 and np.shape(state[handles[0].keyword]) == (2, 2)
    if found or not are_two_grips:
        return found
    along = abs(np.subtract(*coordinates(state[handles[0].keyword]))).argmax()
    for handle in handles:
        home = handle.read(state)[along]
        found[handle] = [
            place for place in places(lab_state, handle, np.inf) if place[along] == home
        ]
    return found


def _is_a_line(places: list[Place]) -> bool:
    """On a grid, each coordinate takes each of its values more than once."""
    return any(len(set(values)) == len(places) for values in zip(*places, strict=True))


def _lattice(lab_state: LabState, handle: Handle, across: int) -> np.ndarray:
    """Cells that look square, about `across` of them along the longer side, in round numbers."""
    points = lab_state.points[handle.keyword]
    drawn = lab_state.paint_result
    home = handle.read(lab_state.scene.state)
    panel = points.panels[0]
    to_page = drawn.to_page[panel]
    # With equal scales a panel shows more than its view asked for, and little happens out there.
    seen, asked = np.sort(drawn.limits[panel]), np.sort(drawn.fixed_limits[panel])
    low, high = np.maximum(seen[:, 0], asked[:, 0]), np.minimum(seen[:, 1], asked[:, 1])
    corners = to_page.transform([low, high])
    sides = (abs(corners[1] - corners[0]) * lab_state.frame()["size"])[: len(home)]
    axes: list[Iterable[float]] = []
    for k, cells in enumerate(across * sides / sides.max()):
        if not to_page.is_affine:
            shares = np.linspace(corners[0], corners[1], int(cells) + 1)
            axes.append([float(f"{v:.3g}") for v in to_page.inverted().transform(shares)[:, k]])
            continue
        step = _round_step((high[k] - low[k]) / cells, points.snap)
        first, last = np.ceil((low[k] - home[k]) / step), np.floor((high[k] - home[k]) / step)
        axes.append(home[k] + step * np.arange(first, last + 1))
    return np.array(list(product(*axes)))


def _round_step(least: float, snap: float | None) -> float:
    least = float(f"{least:.4g}")  # equal scales get equal steps
    if snap:
        return snap * np.ceil(least / snap)
    steps = _ROUND * 10.0 ** np.floor(np.log10(least))
    return steps[steps >= least * (1 - 1e-9)][0]
