"""What the page and the kernel send each other: actions one way, and frames the other."""

from collections.abc import Mapping, Sequence
from typing import Literal, Required, TypedDict

PointVerb = Literal["move", "nudge", "add", "relabel", "delete"]
ControlVerb = Literal["set", "amend", "button", "preset"]
ToolVerb = Literal["tour", "undo", "redo", "reset", "snap", "hide", "pin", "table", "narrow"]
PageVerb = Literal["slide", "type", "resize", "copy", "save"]  # `LabState` does the others


class Action(TypedDict, total=False):
    """One thing that a reader did. A comment begins with the verbs that use its field."""

    do: Required[PointVerb | ControlVerb | ToolVerb | PageVerb]
    n: int  # its number in its browser tab, by which a frame says what it answers
    name: str  # the keyword of the points or of the control; or the button or the preset
    gesture: float | None  # the same for all the actions of one drag, which are one step to undo
    panel: int  # points: where the handle is
    row: int  # points: which of them
    to: Sequence[float]  # move, add: the pointer, in fractions of the picture
    by: Sequence[int]  # nudge, add: steps to the right and up
    values: Mapping[str, object]  # set, amend: changes to the state
    slider: bool  # set: the changes come from a slider, whose moves merge into one step to undo
    setting: float  # slide: the slider's value, or the index of its option
    text: str  # "type": what was typed beside a slider
    step: int  # tour: the step to go to, from 1
    time: float  # tour: how far the animation has got, from 0 to 1
    hidden: bool  # tour: hide the solution
    on: bool  # narrow
    size: tuple[float, float]  # resize: the inches that a slide has for the picture
    format: str  # save


class Handles(TypedDict):
    """The handles of one `Points` in one panel."""

    name: str
    panel: int
    noun: str
    body: str | None
    rows: list[int]
    places: list[list[float]]  # in fractions of the picture
    values: list[list[float]]  # in data coordinates
    labels: list[str] | None


class Picture(TypedDict):
    """The part of a frame that depends on the scene alone."""

    size: list[float]
    layers: list[str]  # SVG: the backdrop, the view's marks, the legends
    handles: list[Handles]
    sentence: str
    readouts: list[tuple[str, str]]
    table: list[Sequence[str]]
    tableBelow: bool
    description: str  # for a screen reader
    failed: bool
    pinnable: bool


class Frame(Picture):
    """A picture, and the state of the toolbar. `Page` adds which actions it answers."""

    undo: bool
    preset: str
    fresh: bool  # nothing has changed since the preset was chosen
    edited: bool  # its points have
    narrow: bool
    step: int
    said: str  # the tour's sentence
    on: dict[str, bool]  # the tools that are switched on and off
