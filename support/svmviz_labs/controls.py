"""A lab's ipywidgets controls: their moves become actions, and they follow the lab's state."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import ipywidgets as widgets
import numpy as np
from traitlets import TraitError

from svmviz_labs import scheduling
from svmviz_labs.lab_state import LabState
from svmviz_labs.scene import State
from svmviz_labs.values import same

_NUMBER_SLIDERS = (widgets.FloatSlider, widgets.FloatLogSlider, widgets.IntSlider)
_BOUNDED = (*_NUMBER_SLIDERS, widgets.BoundedFloatText, widgets.BoundedIntText)


class Controls:
    def __init__(self, named: Mapping[str, widgets.Widget], lab_state: LabState) -> None:
        self.named, self.lab_state = named, lab_state
        self.synced: dict[str, str] = {}  # the trait by which the browser knows each setting
        self._last_values = {name: control.value for name, control in named.items()}
        # A moving slider reports through the page, before its own widget does. See js/sliders.js.
        self._awaited: dict[str, object] = {}
        self._updating = False
        for name, control in named.items():
            trait = "index" if control.has_trait("index") else "value"
            if trait in control.keys and not isinstance(control, widgets.FileUpload):
                self.synced[name] = trait
            _prepare(control, name)
            control.observe(self._on_change, "value")
        lab_state.watchers.append(self._update_widgets)

    def check(self, changes: State, label: str = "") -> None:
        """Refuse a value that its slider would change without a word."""
        for name, value in changes.items():
            control = self.named.get(name)
            if not isinstance(control, _BOUNDED):
                continue
            allowed = nearest(control, value)
            if not math.isclose(allowed, float(value), rel_tol=1e-9):
                low, high = _ends(control)
                kind = "a whole number" if isinstance(allowed, int) else "a number"
                wanted = f"{kind} from {low:g} to {high:g}"
                raise ValueError(f"{label or name} must be {wanted} here, not {float(value):g}.")

    def typed(self, name: str, text: str) -> None:
        """Take what was typed beside a slider: 0.5, 0,5, 1/2 and 5e-1 are all one half."""
        control = self.named[name]
        text = text.strip()
        value = _parse_number(text) if isinstance(control, _BOUNDED) else _choice(control, text)
        self.check({name: value}, control.description)
        self.lab_state.do({"do": "set", "values": {name: value}})

    def slide(self, name: str, setting: float, gesture: float | None) -> None:
        control = self.named[name]
        is_index = self.synced[name] == "index"
        value = options_of(control)[int(setting)] if is_index else _rounded(setting)
        self._awaited.pop(name, None)
        if not same(value, _rounded(control.value)):
            self._awaited[name] = value
        if not same(value, self.lab_state.scene.state[name]):
            values = {name: value}
            self.lab_state.do({"do": "set", "values": values, "slider": True, "gesture": gesture})

    def settings(self, changes: State) -> dict[str, Any]:
        """The state, with these changes, as the browser reads it off the controls."""
        state = {**self.lab_state.scene.state, **changes}
        settings = {}
        for name, trait in self.synced.items():
            control, value = self.named[name], state[name]
            if isinstance(control, widgets.SelectionSlider):
                settings[name] = [same(value, each) for each in options_of(control)].index(True)
            else:
                settings[name] = value if is_slider(control) else getattr(control, trait)
        return settings

    def _on_change(self, _: object) -> None:
        with scheduling.drawing_lock():
            if self._updating:
                return
            # An observer of one control may have moved others: they make one change together.
            values = {}
            for name, control in self.named.items():
                if control.value is self._last_values[name]:
                    continue
                self._last_values[name] = control.value
                awaited = name in self._awaited
                if not (awaited and same(self._awaited.pop(name), _rounded(control.value))):
                    values[name] = control.value
            if not values:
                self._update_widgets()
            elif values.keys() <= self.synced.keys():
                slider = all(is_slider(self.named[name]) for name in values)
                self.lab_state.do({"do": "set", "values": values, "slider": slider})
            else:
                self.lab_state.update(values)

    def _update_widgets(self) -> None:
        if self._updating:
            return
        self._updating = True
        try:
            for name in self._out_of_step():
                self.named[name].value = self.lab_state.scene.state[name]
            # A control, or an observer of the notebook's own, has the last word.
            if values := {name: self.named[name].value for name in self._out_of_step()}:
                self.lab_state.do({"do": "amend", "values": values})
        except TraitError as error:
            raise ValueError(f"A control refused its new value: {error}") from None
        finally:
            self._updating = False
            self._last_values = {name: control.value for name, control in self.named.items()}

    def _out_of_step(self) -> list[str]:
        state = self.lab_state.scene.state
        on_their_way = {name for name, value in self._awaited.items() if same(value, state[name])}
        differing = [k for k, c in self.named.items() if not same(_rounded(c.value), state[k])]
        return [name for name in differing if name not in on_their_way]


def _parse_number(text: str) -> float:
    text = text.replace("−", "-")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", text):
        ways = f"{text.replace(',', '')} or {text.replace(',', '.')}"
        raise ValueError(f"“{text}” can be read in two ways. Type {ways}.")
    try:
        return float(Fraction(text) if "/" in text else text.replace(",", "."))
    except (ValueError, ZeroDivisionError):
        raise ValueError(f"“{text}” is not a number. Type one such as 0.5.") from None


def _choice(slider: widgets.Widget, text: str) -> Any:
    labels = [str(each[0] if isinstance(each, tuple | list) else each) for each in slider.options]
    for label, value in zip(labels, options_of(slider), strict=True):
        if label in (text, text.replace(",", ".")):
            return value
    raise ValueError(f"This slider has no “{text}”. Type one of: {', '.join(labels)}.")


def nearest(control: widgets.Widget, value: Any) -> Any:
    """The value as the control would hold it."""
    if not isinstance(control, _BOUNDED):
        return _rounded(value)
    try:
        inside = float(np.clip(float(value), *_ends(control)))
        return type(control.value)(_rounded(inside))
    except (TypeError, ValueError):
        raise ValueError(f"A control refused its new value: {value!r} is no number.") from None


def interpolate(slider: widgets.Widget, start: Any, end: Any, share: float) -> object:
    """A slider's value when it has gone this share of the way, in round numbers."""
    if isinstance(slider, widgets.SelectionSlider):
        values = options_of(slider)
        return values[round((1 - share) * values.index(start) + share * values.index(end))]
    if isinstance(slider, widgets.FloatLogSlider):
        return float(f"{start * (end / start) ** share:.3g}")
    way = share * (end - start)
    return start + (slider.step * round(way / slider.step) if slider.step else way)


def is_slider(control: widgets.Widget) -> bool:
    return isinstance(control, (*_NUMBER_SLIDERS, widgets.SelectionSlider))


def stops(slider: widgets.Widget, value: Any, most: int) -> list[Any]:
    """Up to `most` of the values at which a slider can stop, nearest to `value` first."""
    if isinstance(slider, widgets.SelectionSlider):
        values = options_of(slider)
        order = sorted(range(len(values)), key=lambda index: abs(index - slider.index))
        return [values[index] for index in order[:most]]
    if not slider.step:
        return []
    log = isinstance(slider, widgets.FloatLogSlider)
    position = math.log(value, slider.base) if log else value
    here = round((position - slider.min) / slider.step)
    last = int((slider.max - slider.min) / slider.step + 1e-9)
    near = range(max(0, here - most), min(last, here + most) + 1)
    steps = sorted(near, key=lambda k: abs(k - here))[:most]
    places = [round(slider.min + k * slider.step, 12) for k in steps]
    return [_rounded(slider.base**place) if log else place for place in places]


def _rounded(value: Any) -> Any:
    """Remove the rounding error of a slider's steps: 0.30000000000000004 is 0.3."""
    return float(f"{value:.13g}") if isinstance(value, float) else value


def _ends(control: widgets.Widget) -> tuple[float, float]:
    if isinstance(control, widgets.FloatLogSlider):
        return control.base**control.min, control.base**control.max
    return control.min, control.max


def options_of(control: widgets.Widget) -> list[Any]:
    if isinstance(control.options, Mapping):
        return list(control.options.values())
    return [option[1] if isinstance(option, tuple | list) else option for option in control.options]


def _prepare(control: widgets.Widget, name: str) -> None:
    """Make a control fit for a lab, under its keyword's name."""
    control.add_class(f"svmviz-control-{name}")
    if control.has_trait("description") and not control.description:
        control.description = name
    # A continuous slider rounds every value to its steps, even one that was typed or set from
    # Python: C = 8 would become 7.94. So js/sliders.js takes over the reporting of its drags.
    if is_slider(control) and control.continuous_update:
        control.continuous_update = False
        control.add_class("svmviz-continuous")
