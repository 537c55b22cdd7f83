"""What a form or a class list needs from the reader, and from the kernel that runs the labs."""

from svmviz.svm.inputs import dataset
from svmviz_labs.code_writer import CodeWriter
from svmviz_labs.outputs import bundle, close, forget, reopen
from svmviz_labs.render.painter import figure_bytes
from svmviz_labs.scheduling import drawing_lock, drawing_lock_when_idle, in_background
from svmviz_tables.choose import choose, left_out
from svmviz_tables.columns import LABEL_NAMES, Column, clean, key
from svmviz_tables.formats import read_grid
from svmviz_tables.source import Refusal, listing, read_bytes, read_lines
from svmviz_tables.table import Table, read_table

__all__ = [
    "LABEL_NAMES",
    "CodeWriter",
    "Column",
    "Refusal",
    "Table",
    "bundle",
    "choose",
    "clean",
    "close",
    "dataset",
    "drawing_lock",
    "drawing_lock_when_idle",
    "figure_bytes",
    "forget",
    "in_background",
    "key",
    "left_out",
    "listing",
    "read_bytes",
    "read_grid",
    "read_lines",
    "read_table",
    "reopen",
]
