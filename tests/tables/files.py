"""Small files for the reader's tests."""

import io
import zipfile

from openpyxl import Workbook

from svmviz_tables import choose, read_table

NAMES = ["length", "mass"]
X = [[1.5, 2500.0], [-2.25, 1200.5], [3.0, 870.0], [0.125, 15000.0], [4.75, 3100.0], [6.5, 990.0]]
Y = ["cat", "dog", "cat", "dog", "dog", "cat"]
HEADER = [*NAMES, "kind"]
ROWS = [[*x, y] for x, y in zip(X, Y, strict=True)]


def text(separator=",", *, number=str, header=HEADER, rows=ROWS):
    lines = [header] if header else []
    lines += [[number(c) if isinstance(c, float) else str(c) for c in row] for row in rows]
    return "".join(separator.join(line) + "\n" for line in lines)


def read(data, *, label=None, features=None, classes=None, **options):
    """X, y and the report as one string."""
    table = read_table(data.encode() if isinstance(data, str) else data, **options)
    X, y, report = choose(table, label=label, features=features, classes=classes)
    return X, y, "\n".join(report)


def assert_sample(data, names=NAMES, **options):
    found, y, report = read(data, **options)
    assert (found.columns.tolist(), found.to_numpy().tolist(), y.tolist()) == (names, X, Y)
    return report


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def edit_sheet(data, old, new, part="sheet1.xml"):
    """A workbook with a piece of its first sheet's XML replaced."""
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as before,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as after,
    ):
        for name in before.namelist():
            content = before.read(name)
            if name.endswith(part):
                assert old in content
                content = content.replace(old, new)
            after.writestr(name, content)
    return file.getvalue()
