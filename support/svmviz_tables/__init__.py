"""From a user's table to X and y: files as people save them, and arrays as they pass them.

`read_data` is `read_table`, which parses a file, and then `choose`, which takes X and y from it.
`read_contents` is for a file that is no table of numbers. `folded` compares names as the reader
does, and `listing` quotes them in a message.

The modules `inputs`, `matching` and `indexes` check a table that is already in memory.
"""

from collections.abc import Sequence

import pandas as pd

from svmviz_tables.codes import Codes
from svmviz_tables.columns import folded
from svmviz_tables.files import File
from svmviz_tables.formats import read_contents
from svmviz_tables.refusals import Refusal, listing
from svmviz_tables.selection import choose
from svmviz_tables.table import Table, read_table

__all__ = [
    "Refusal",
    "Table",
    "choose",
    "folded",
    "listing",
    "read_contents",
    "read_data",
    "read_table",
]


def read_data(
    source: File,
    *,
    label: str | int | None = None,
    features: Sequence[str | int] | None = None,
    classes: Sequence[object] | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    codes: Codes | None = None,
    skip_bad_rows: bool = False,
) -> tuple[pd.DataFrame, pd.Series]:
    """Read delimited text, xlsx, ARFF or LIBSVM, and print what was chosen and dropped.

    source: a path, the file's bytes, or a file opened in binary mode.
    label, features: columns, by name or by position from 0. By default the one plausible label,
        and every other numeric column that is not an ID or a copy of the label.
    classes: the two classes to keep. Their order does not decide which is +1.
    header, decimal, sheet, encoding: whether a row of names heads the table; "." or ",";
        a worksheet, by name or position; a codec such as "cp1250".
    codes: whether a number such as -999 is "missing" or "real", in every column or in one:
        {-999: "missing", ("age", 99): "real"}.
    skip_bad_rows: drop and report a row with a word among its features, too few cells or an empty
        label, where that would raise.

    Returns a DataFrame of floats and a Series of labels. Their index is the line in the file, or
    the row in the worksheet, counted from 1. An ambiguous file raises a ValueError that names the
    option to give.
    """
    table = read_table(
        source, header=header, decimal=decimal, sheet=sheet, encoding=encoding, codes=codes
    )
    X, y, report = choose(
        table, label=label, features=features, classes=classes, skip_bad_rows=skip_bad_rows
    )
    print("\n".join(report))
    return X, y
