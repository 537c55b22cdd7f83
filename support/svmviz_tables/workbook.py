"""An xlsx workbook -> the rows of the sheet that holds its table."""

import io
import re
import warnings
import zipfile
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import column_index_from_string

from svmviz_tables import source
from svmviz_tables.numbers import is_number
from svmviz_tables.source import Cell, Grid, Refusal, Row, check_limit, listing

# openpyxl's streaming mode tells neither of these, so they are looked up in the sheet's XML.
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')
_FORMULA = re.compile(rb'<c r="([A-Z]+)(\d+)"([^>]*)><f\b[^>]*>(?:[^<]*</f>)?(?:<v>([^<]*))?')


def read_workbook(data: bytes, sheet: str | int | None) -> Grid:
    try:
        parts = _unpack(data)
        with warnings.catch_warnings(action="ignore"):  # About styles and extensions.
            reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True)
            reader.read()
            paths = {page.name: link.target for page, link in reader.parser.find_sheets()}
            pages = {page.title: page for page in reader.wb.worksheets}
            key = sheet.strip().casefold() if isinstance(sheet, str) else sheet
            wanted = [n for i, n in enumerate(pages) if key in (i, n.strip().casefold())]
            if sheet is None:
                wanted = [name for name in pages if pages[name].sheet_state == "visible"]
            found = {name: _rows(pages[name]) for name in wanted}
    except Refusal:
        raise
    except Exception as error:  # A damaged archive raises almost any type.
        raise ValueError("This workbook or archive is damaged. Save it again, as CSV.") from error
    if not found:
        cause = "Every sheet is hidden" if sheet is None else f"There is no sheet {sheet!r}"
        raise Refusal(f"{cause}. The sheets are {listing(pages)}.", "sheet", "Give one as sheet=.")
    tables = [
        name
        for name, rows in found.items()
        if sum(len(cells) > 1 and any(map(is_number, cells)) for _, cells in rows) > 1
    ]
    if len(tables) > 1:
        cause = f"Several sheets hold a table ({listing(tables)})."
        raise Refusal(cause, "sheet", f"Choose one: sheet={tables[0]!r}.")
    name = tables[0] if tables else max(found, key=lambda name: len(found[name]))
    grid = Grid(found[name], [f"Read sheet {name!r}."] if len(pages) > 1 else [], unit="row")
    _note_formulas(grid, parts[paths[name]], parts[reader.parser.workbook_part_name])
    if len(grid.uncalculated_rows) > 1 and not tables:
        raise ValueError(grid.notes[-1])
    _fill_merged(grid, parts[paths[name]])
    return grid


def _unpack(data: bytes) -> dict[str, bytes]:
    """The archive's files. Bytes and cells are counted before the far slower parser sees them."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(member.file_size for member in archive.infolist())
        check_limit(size, source.MAX_UNPACKED, "bytes when unpacked")
        parts = {name: archive.read(name) for name in archive.namelist()}
    check_limit(sum(part.count(b"</c>") for part in parts.values()), source.MAX_CELLS, "cells")
    if b"purl.oclc.org/ooxml" in parts.get("xl/workbook.xml", b""):
        raise Refusal("This is a Strict Open XML workbook. Save it as a plain xlsx, or as CSV.")
    if any(name.endswith(".npy") for name in parts):
        raise Refusal(source.NUMPY)
    if parts.keys() & {"content.xml", "xl/workbook.bin", "Index/Document.iwa", "word/document.xml"}:
        raise Refusal("This is an ods, xlsb, Numbers or Word file. Save the table as xlsx or CSV.")
    if "[Content_Types].xml" not in parts:
        raise Refusal(f"This is a zip archive of {listing(parts, 3)}. Unpack it first.")
    return parts


def _rows(page: Any) -> list[Row]:
    page.reset_dimensions()  # The size that a sheet claims may be too large or too small.
    rows, scanned = [], 0
    for number, values in enumerate(page.iter_rows(values_only=True), 1):
        scanned += len(values)
        check_limit(number, 2**20, "rows, counting empty ones")
        check_limit(scanned, 20 * source.MAX_CELLS, "cells, counting empty ones")
        if values.count(None) == len(values):
            continue
        cells: list[Cell] = [
            float(v) if type(v) in (int, float) else "" if v is None else str(v).strip()
            for v in values
        ]
        if cells := cells[: source.used(cells)]:
            rows.append((number, cells))
    return rows


def _note_formulas(grid: Grid, xml: bytes, settings: bytes) -> None:
    """A program that writes a formula saves no result, or 0 and a request to calculate."""
    found = _FORMULA.findall(xml)
    zeros = b'fullCalcOnLoad="1"' in settings and all(value == b"0" for *_, value in found)
    unknown = [f[:2] for f in found if zeros or not (f[3] or b't="str"' in f[2])]
    cause = (
        f"The formula in {listing((b''.join(cell).decode() for cell in unknown), 3)} was never "
        "calculated. Open the file in a spreadsheet program, recalculate, and save it."
    )
    grid.notes += [cause] if unknown else []
    grid.uncalculated = {column_index_from_string(c.decode()) - 1: cause for c, _ in unknown}
    grid.uncalculated_rows = {int(row) for _, row in unknown}


def _fill_merged(grid: Grid, xml: bytes) -> None:
    """A cell that is merged downwards holds its value for each of its rows."""
    rows, filled = dict(grid.rows), []
    for letters, top, bottom in _MERGED.findall(xml):
        j, first = column_index_from_string(letters.decode()) - 1, rows.get(int(top), [])
        below = [rows[n] for n in range(int(top), min(int(bottom), 2**20) + 1) if n in rows][1:]
        if below and j < len(first):
            filled.append((letters + top).decode())
            for cells in below:
                cells += [""] * (j + 1 - len(cells))
                cells[j] = first[j]
    if filled:
        grid.notes.append(f"Copied a merged cell to each of its rows: {listing(filled)}.")
