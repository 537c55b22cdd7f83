"""What a lab's listed moves need of a recording. svmlessons/kit/moves.py has their kinds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from svmlessons.kit.moves import Choose, Drag, Move, Set
from svmviz_course.book.recording.parameters import Control, Handle, Parameter
from svmviz_course.book.recording.plan import STOPS, Choices, thinned


@dataclass(frozen=True)
class Asked:
    moves: Sequence[Move]
    controls: Sequence[Control]

    def presets(self) -> dict[str, Any]:
        """Those that only the book has."""
        return {m.preset: m.state for m in self.moves if isinstance(m, Choose) and m.state}

    def parameter(self, move: Set | Drag) -> Parameter:
        if isinstance(move, Drag):
            return Handle(move.keyword, move.row)
        return {control.name: control for control in self.controls}[move.name]

    def target(self, move: Set | Drag) -> list[Any]:
        """The one setting at which the move ends, or none if it may end anywhere."""
        control = self.parameter(move)
        if move.to is None or not isinstance(control, Control):
            return [] if move.to is None else [move.to]
        found = [k for k in control.settings() if control.label(control.change({}, k)) == move.to]
        if not found:
            raise ValueError(f"A listed move sets {control.name} to {move.to}, which it lacks.")
        return found[:1]

    def settings(self, move: Set | Drag, choices: Choices) -> list[Any]:
        """Those that the move passes through."""
        parameter = self.parameter(move)
        if isinstance(move, Drag):
            passed = move.among or choices[parameter]
        else:
            passed = thinned(choices[parameter], move.stops or STOPS)
        return [*passed, *self.target(move)]

    def handles(self, preset: str) -> list[Handle]:
        drags = (move for move in self._from(preset) if isinstance(move, Drag))
        return list(dict.fromkeys(Handle(move.keyword, move.row) for move in drags))

    def limited(self, preset: str, choices: Choices) -> dict[Parameter, list[Any]]:
        """The parameters that the moves keep to a few settings, in all of the preset's frames.

        With more, a reader could stop at one from which the next move is not recorded.
        """
        found: dict[Parameter, list[Any]] = {}
        for move in self._from(preset):
            if move.among if isinstance(move, Drag) else move.stops and move.to is None:
                found.setdefault(self.parameter(move), self.settings(move, choices))
        return {parameter: list(dict.fromkeys(each)) for parameter, each in found.items()}

    def _from(self, preset: str) -> Iterator[Set | Drag]:
        """The moves that follow this preset, or the opening state for ""."""
        chosen = ""
        for move in self.moves:
            if isinstance(move, Choose):
                chosen = move.preset
            elif isinstance(move, Set | Drag) and chosen == preset:
                yield move
