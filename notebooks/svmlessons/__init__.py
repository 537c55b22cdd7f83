"""The labs and exercises of the course, one package to a notebook. Only these names are public."""

from svmlessons.kit.choices import Choice
from svmlessons.kit.exercise import Exercise, NotAttempted, Wrong
from svmlessons.kit.in_lab import InLab
from svmlessons.kit.judges import Function, Value
from svmlessons.tracking.live import tally
from svmlessons.tracking.overview import progress

__all__ = [
    "Choice",
    "Exercise",
    "Function",
    "InLab",
    "NotAttempted",
    "Value",
    "Wrong",
    "progress",
    "tally",
]
