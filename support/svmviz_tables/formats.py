"""Which format a file is in, and the reader of LIBSVM."""

import re

from svmviz_tables import source
from svmviz_tables.arff import read_arff
from svmviz_tables.delimited import read_delimited
from svmviz_tables.source import Grid, Refusal, Row, check_limit, check_shape

_LIBSVM_PAIR = re.compile(r"(\d{1,30}):(\S+)")
_LABELS = r"[+-]?\d+(,[+-]?\d+)+"
_WITH_PANDAS = "Load it with pandas, and save it with to_csv."
# How other formats begin.
_OTHERS = {
    rb"\xd0\xcf\x11\xe0": "This is an old or password-protected workbook. Save it as xlsx or CSV.",
    rb"MATLAB \d": "This is a MATLAB file. Save it as CSV, or load it with scipy.io.loadmat.",
    rb"\x93NUMPY": source.NUMPY,
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc|Rar!": "This file is compressed. Unpack it first.",
    rb"PAR1\x15|ARROW1\0|\x89HDF": f"This is a Parquet, Feather or HDF5 file. {_WITH_PANDAS}",
    rb"\$FL[23]@|<stata_dta>": f"This is an SPSS or Stata file. {_WITH_PANDAS}",
    rb'(\xef\xbb\xbf)?\s*(\[\s*[\[{]|\{\s*")': f"This is JSON, not delimited text. {_WITH_PANDAS}",
    rb"(?i)(\xef\xbb\xbf)?\s*(%PDF|<!doctype|<html|<\?xml|\{\\rtf)": source.NOT_A_TABLE,
}


def read_grid(data: bytes, sheet: str | int | None, encoding: str | None) -> Grid:
    """The format goes by the content: an upload has no extension, and many others are wrong."""
    if data.startswith(b"PK\x03\x04"):
        from svmviz_tables.workbook import read_workbook  # openpyxl is slow to import.

        return read_workbook(data, sheet)
    for start, message in _OTHERS.items():
        if re.match(start, data):
            raise ValueError(message)
    if sheet is not None:
        raise Refusal("This file is not an xlsx workbook.", "sheet", "Leave out sheet=.")
    lines, notes = source.read_lines(data, encoding)
    head = [line[:200].split("#")[0].split() for line in lines[:2000]]
    head = [words for words in head if words[1:] and not words[0].startswith("%")]
    if any(words[0].lower() == "@attribute" for words in head):
        grid = read_arff(lines)
    elif sum(map(_is_libsvm, head)) > len(head) / 2:
        grid = _read_libsvm(lines)
    else:
        grid = read_delimited(lines)
    grid.notes += notes
    return grid


def _is_libsvm(words: list[str]) -> bool:
    """A label, then pairs. The last word may have been cut short, and 09:30 is a time."""
    pairs = [re.fullmatch(r"(0|[1-9]\d*|qid):[^:;|]+", word) for word in words[1:3]]
    several = re.fullmatch(_LABELS, words[0]) and "," not in words[1]
    return all(pairs) and bool(several or not re.search(r"[,;|/]|\d-\d", words[0]))


def _read_libsvm(lines: list[str]) -> Grid:
    sparse: list[tuple[int, str, dict[int, str]]] = []
    first, last = 1, 1
    for number, line in enumerate(lines, 1):
        check_shape(0, line.count(":"))
        words = [word for word in line.split("#")[0].split() if not word.startswith("qid:")]
        if not words:
            continue
        if re.fullmatch(_LABELS, words[0]):
            raise ValueError(
                f"Line {number} has several labels ({words[0]}): this is multi-label LIBSVM. "
                "Pick one label, and begin each line with +1 if it has that label, or else -1."
            )
        pairs = {int(m[1]): m[2] for m in map(_LIBSVM_PAIR.fullmatch, words[1:]) if m}
        if len(pairs) != len(words) - 1 or ":" in words[0]:
            raise ValueError(
                f"Line {number} is not LIBSVM's 'label index:value ...' with each index once. "
                "Correct it, or put # before it."
            )
        first, last = min([first, *pairs]), max([last, *pairs])
        check_limit(last, source.MAX_COLUMNS, f"columns, and line {number} has index {last}")
        check_shape(len(sparse) + 1, last - first + 2)
        sparse.append((number, words[0], pairs))
    indices = range(first, last + 1)
    rows: list[Row] = [(n, [y, *(x.get(i, 0.0) for i in indices)]) for n, y, x in sparse]
    names = ["label", *(f"feature {i}" for i in indices)]
    return Grid(rows, names=names, separator=",", format="LIBSVM")
