"""An xlsx workbook -> the rows of the worksheet that holds its table."""

import io
import re
import warnings
import zipfile
from dataclasses import dataclass, field
from statistics import median_low

from openpyxl import Workbook
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import column_index_from_string

from svmviz_tables.files import NUMPY
from svmviz_tables.grid import Cell, Grid, Row, used
from svmviz_tables.numbers import is_number
from svmviz_tables.refusals import (
    MAX_CELLS,
    MAX_UNPACKED,
    Refusal,
    check_limit,
    check_shape,
    listing,
)

# openpyxl's streaming mode tells none of these, so they are looked up in the worksheet's XML.
_TO_LAST_VALUE = re.compile(rb".*[^>]</[vt]>", re.S)
_LAST_COLUMN = re.compile(rb'.*<c r="([A-Z]+)', re.S)
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')
_FORMULA = re.compile(rb'<c r="([A-Z]+)(\d+)"([^>]*)><f\b[^>]*>(?:[^<]*</f>)?(?:<v>([^<]*))?')


@dataclass
class Worksheet:
    name: str
    visible: bool
    xml: bytes
    rows: list[Row] = field(default_factory=list)

    def holds_a_table(self) -> bool:
        return sum(len(cells) > 1 and any(map(is_number, cells)) for _, cells in self.rows) > 1


def read_workbook(data: bytes, sheet: str | int | None) -> Grid:
    try:
        parts = _unpack(data)
        with warnings.catch_warnings(action="ignore"):  # About styles and extensions.
            reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True)
            reader.read_manifest()
            reader.read_workbook()
            worksheets = [
                Worksheet(entry.name, entry.state == "visible", parts[link.target])
                for entry, link in reader.parser.find_sheets()
                if link.target in parts and "chartsheet" not in link.Type
            ]
            wanted = _wanted(worksheets, sheet)
            for worksheet in wanted:
                _check_size(worksheet.xml)
            reader.read()
            for worksheet in wanted:
                worksheet.rows = _rows(reader.wb, worksheet.name)
    except Refusal:
        raise
    except Exception as error:  # A damaged archive raises almost any type.
        raise ValueError("This workbook or archive is damaged. Save it again, as CSV.") from error
    tables = [worksheet for worksheet in wanted if worksheet.holds_a_table()]
    if len(tables) > 1:
        cause = f"Several sheets hold a table ({listing(table.name for table in tables)})."
        raise Refusal(cause, "sheet", f"Choose one: sheet={tables[0].name!r}.")
    chosen = max(tables or wanted, key=lambda worksheet: len(worksheet.rows))
    notes = [f"Read sheet {chosen.name!r}."] if len(worksheets) > 1 else []
    grid = Grid(chosen.rows, notes, unit="row")
    _note_formulas(grid, chosen.xml, parts[reader.parser.workbook_part_name])
    if len(grid.uncalculated_rows) > 1 and not tables:
        raise ValueError(grid.notes[-1])
    _fill_merged(grid, chosen.xml)
    return grid


def _wanted(worksheets: list[Worksheet], sheet: str | int | None) -> list[Worksheet]:
    if sheet is None:
        wanted = [worksheet for worksheet in worksheets if worksheet.visible]
    else:
        key = sheet.strip().casefold() if isinstance(sheet, str) else sheet
        wanted = [w for i, w in enumerate(worksheets) if key in (i, w.name.strip().casefold())]
    if not wanted:
        cause = "Every sheet is hidden" if sheet is None else f"There is no sheet {sheet!r}"
        names = listing(worksheet.name for worksheet in worksheets)
        raise Refusal(f"{cause}. The sheets are {names}.", "sheet", "Give one as sheet=.")
    return wanted


def _check_size(xml: bytes) -> None:
    """Count the rows that hold a value, and their usual width, without parsing the XML."""
    widths = []
    for row in xml.split(b"</row>", 2**20):
        filled = _TO_LAST_VALUE.match(row)
        column = _LAST_COLUMN.match(filled[0]) if filled else None
        if column:
            widths.append(column_index_from_string(column[1].decode()))
            check_shape(len(widths), 1)
    check_shape(len(widths), median_low(widths or [0]))


def _unpack(data: bytes) -> dict[str, bytes]:
    """The archive's files. Bytes and cells are counted before the far slower parser sees them."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(member.file_size for member in archive.infolist())
        check_limit(size, MAX_UNPACKED, "bytes when unpacked")
        parts = {name: archive.read(name) for name in archive.namelist()}
    check_limit(sum(part.count(b"</c>") for part in parts.values()), MAX_CELLS, "cells")
    if b"purl.oclc.org/ooxml" in parts.get("xl/workbook.xml", b""):
        raise Refusal("This is a Strict Open XML workbook. Save it as a plain xlsx, or as CSV.")
    if any(name.endswith(".npy") for name in parts):
        raise Refusal(NUMPY)
    if parts.keys() & {"content.xml", "xl/workbook.bin", "Index/Document.iwa", "word/document.xml"}:
        raise Refusal("This is an ods, xlsb, Numbers or Word file. Save the table as xlsx or CSV.")
    if "[Content_Types].xml" not in parts:
        raise Refusal(f"This is a zip archive of {listing(parts, 3)}. Unpack it first.")
    return parts


def _rows(workbook: Workbook, name: str) -> list[Row]:
    workbook[name].reset_dimensions()  # The size that it claims may be too large or too small.
    rows = []
    scanned = 0
    for number, values in enumerate(workbook[name].iter_rows(values_only=True), 1):
        scanned += len(values)
        check_limit(number, 2**20, "rows, counting empty ones")
        check_limit(scanned, 20 * MAX_CELLS, "cells, counting empty ones")
        if values.count(None) == len(values):
            continue
        cells = [*map(_cell, values)]
        if width := used(cells):
            rows.append((number, cells[:width]))
    return rows


def _cell(value: object) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(value)
    return "" if value is None else str(value).strip()


def _note_formulas(grid: Grid, xml: bytes, settings: bytes) -> None:
    """A program that writes a formula saves no result, or 0 and a request to calculate."""
    found = _FORMULA.findall(xml)
    zeros = b'fullCalcOnLoad="1"' in settings and all(value == b"0" for *_, value in found)
    unknown = [
        (letters.decode(), int(row))
        for letters, row, attributes, value in found
        if zeros or not (value or b't="str"' in attributes)
    ]
    if not unknown:
        return
    cause = (
        f"The formula in {listing((f'{letters}{row}' for letters, row in unknown), 3)} was never "
        "calculated. Open the file in a spreadsheet program, recalculate, and save it."
    )
    grid.notes.append(cause)
    grid.uncalculated = {column_index_from_string(letters) - 1: cause for letters, _ in unknown}
    grid.uncalculated_rows = {row for _, row in unknown}


def _fill_merged(grid: Grid, xml: bytes) -> None:
    """A cell that is merged downwards holds its value for each of its rows."""
    rows = dict(grid.rows)
    filled = []
    for letters, top, bottom in _MERGED.findall(xml):
        j = column_index_from_string(letters.decode()) - 1
        first = rows.get(int(top), [])
        below = [rows[n] for n in range(int(top), min(int(bottom), 2**20) + 1) if n in rows][1:]
        if below and j < len(first):
            filled.append((letters + top).decode())
            for cells in below:
                cells += [""] * (j + 1 - len(cells))
                cells[j] = first[j]
    if filled:
        grid.notes.append(f"Copied a merged cell to each of its rows: {listing(filled)}.")
