"""`Baseline`: a lab as its cell made it. A scene is kept as its differences from that."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from types import MappingProxyType
from typing import Any

from svmviz_labs.memory import plain
from svmviz_labs.memory.fingerprint import fingerprint
from svmviz_labs.scene import Scene, State
from svmviz_labs.values import same

Changes = dict[str, Any]
_TOOLS = ("hidden", "table", "pinned", "step")


class Baseline:
    """presets: the whole state that each gives.

    options: the values that each menu offers, which may be objects of any kind.
    settings: all else that saved changes depend on, such as the ends of the sliders.
    """

    def __init__(
        self,
        scene: Scene,
        presets: Mapping[str, State],
        options: Mapping[str, list[object]],
        settings: object,
    ) -> None:
        self.scene, self._options = scene, options
        self.fingerprint = fingerprint([scene.state, options, settings])
        self._states = {"": scene.state, **presets}
        # Work that began from a preset depends on it too, and on no other.
        self._fingerprints = {"": self.fingerprint}

    def _fingerprint_with(self, preset: str) -> str:
        if preset not in self._fingerprints:
            self._fingerprints[preset] = fingerprint([self.fingerprint, self._states.get(preset)])
        return self._fingerprints[preset]

    def changes(self, scene: Scene) -> Changes:
        """Empty for a scene that is as the cell made it."""
        preset = scene.preset[0]
        before = self._states[preset]
        state = {
            name: self._encode(name, value, before[name])
            for name, value in scene.state.items()
            if not same(value, before[name])
        }
        tools = {
            name: plain.encode(getattr(scene, name))
            for name in _TOOLS
            if getattr(scene, name) != getattr(self.scene, name)
        }
        if not (preset or state or tools):
            return {}
        return {
            "fingerprint": self._fingerprint_with(preset),
            "preset": preset,
            "state": state,
            "tools": tools,
            "limits": plain.encode(scene.fixed_limits),
        }

    def changed(self, changes: Changes) -> Scene:
        """The scene with these changes. They must have been made on the same baseline."""
        if not changes:
            return self.scene
        preset = changes["preset"]
        if changes["fingerprint"] != self._fingerprint_with(preset):
            raise ValueError("The changes are for another lab.")
        before = self._states[preset]
        state = {k: self._decode(k, data, before[k]) for k, data in changes["state"].items()}
        return replace(
            self.scene,
            state=MappingProxyType({**before, **state}) if state else before,
            preset=(preset, before) if preset else self.scene.preset,
            fixed_limits=plain.decode(changes["limits"]),
            **{k: plain.decode(changes["tools"][k]) for k in _TOOLS if k in changes["tools"]},
        )

    def _encode(self, name: str, value: object, before: object) -> object:
        is_chosen = list(map(partial(same, value), self._options.get(name, [])))
        if any(is_chosen):
            return {"option": is_chosen.index(True)}
        return plain.encode_change(value, before)

    def _decode(self, name: str, data: object, before: object) -> object:
        match data:
            case {"option": int(number)}:
                return self._options[name][number]
        return plain.decode_change(data, before)
