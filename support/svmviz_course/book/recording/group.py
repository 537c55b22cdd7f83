"""The frames of a recording that a reader can move between with handles and controls."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from matplotlib.transforms import Transform

from svmviz_course.book.recording.parameters import (
    Control,
    Handle,
    Parameter,
    Settings,
    State,
    fingerprint,
    with_settings,
)
from svmviz_labs.scene import Scene

_SHORTEST_SWEEP = 4  # frames, unless the parameter has no sweep that is so long


@dataclass(eq=False)
class FrameGroup:
    """The scenes that differ only in the settings of their parameters. Presets can share one."""

    scene: Scene
    choices: dict[Parameter, list[Any]]
    to_page: list[Transform]
    limited: set[Parameter]  # these have no settings but their choices, not even the tour's
    frames: dict[tuple[Any, ...], int] = field(default_factory=dict)  # settings -> frame

    @property
    def handles(self) -> list[Handle]:
        return [each for each in self.choices if isinstance(each, Handle)]

    def has_its_points(self, state: State) -> bool:
        """Whether the state has this group's points, though perhaps in other places."""
        keywords = {handle.keyword for handle in self.handles}
        return all(np.shape(state[k]) == np.shape(self.scene.state[k]) for k in keywords)

    def contains(self, state: State) -> bool:
        if not self.has_its_points(state):
            return False
        home = with_settings(state, self.read(self.scene.state))
        return fingerprint(home) == fingerprint(self.scene.state)

    def read(self, state: State) -> dict[Parameter, Any]:
        return {parameter: parameter.read(state) for parameter in self.choices}

    def sweep(self, settings: Settings, parameter: Parameter) -> list[int]:
        """The frames that differ from these settings in this parameter alone."""
        k, here = list(self.choices).index(parameter), tuple(settings.values())
        others = here[:k] + here[k + 1 :]
        return [frame for its, frame in self.frames.items() if its[:k] + its[k + 1 :] == others]

    def sweeps(self) -> dict[str, list[list[int]]]:
        """For each parameter, the sets of frames that differ in its setting alone."""
        sweeps = {}
        for k, parameter in enumerate(self.choices):
            by_the_others = defaultdict(list)
            for settings, frame in self.frames.items():
                by_the_others[settings[:k] + settings[k + 1 :]].append(frame)
            longest = max(map(len, by_the_others.values()))
            is_switch = isinstance(parameter, Control) and parameter.kind != "slider"
            least = longest if is_switch else min(longest, _SHORTEST_SWEEP)
            sweeps[parameter.name] = [each for each in by_the_others.values() if len(each) >= least]
        return sweeps
