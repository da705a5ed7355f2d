"""CSV, TSV and workbooks as rows of text, numbered as a spreadsheet numbers them."""

import csv
import io
import re
import zipfile
import zlib
from dataclasses import dataclass

from tracker.base.refusal import Refusal
from tracker.importing.headings import find_header
from tracker.importing.imported import COLUMNS, ROWS, UNPACKED_BYTES

_SEPARATORS = ",;\t|"
# A filled cell past column ZZ or row 9,999. The reader would allocate every cell up to it.
_FAR_CELL = re.compile(rb'<c r="([A-Z]{3}\d+|[A-Z]+\d{5,})"[^>]*(?<!/)>')


@dataclass(frozen=True)
class Grid:
    rows: list[list[str]]
    # The sheet's name, in a workbook that has several.
    sheet: str = ""

    def place(self, row: int, column: int | None = None, heading: str = "") -> str:
        """Both count from 0."""
        place = f"{self.sheet}, row {row + 1}" if self.sheet else f"Row {row + 1}"
        return place if column is None else f"{place}, {column_name(column, heading)}"


def column_name(column: int, heading: str) -> str:
    letters = ""
    while column >= 0:
        column, letter = divmod(column, 26)
        column, letters = column - 1, chr(ord("A") + letter) + letters
    return f"column {letters} ({heading})" if heading else f"column {letters}"


def text_grid(text: str) -> Grid:
    """With the separator that gives the best header."""
    # Excel obeys such a first line and does not show it as a row.
    text = re.sub(r"\Asep=.(?:\r\n|\r|\n)", "", text)
    attempts = [_records(text, separator) for separator in _SEPARATORS]
    rows, problem = max(attempts, key=lambda attempt: _header_quality(attempt[0]))
    if problem:
        raise Refusal(problem)
    return Grid(rows)


def _header_quality(rows: list[list[str]]) -> tuple[int, int]:
    header = find_header(rows)
    return (0, 0) if header is None else (header.known, len(rows[header.row]))


def _records(text: str, separator: str) -> tuple[list[list[str]], str]:
    """The rows up to the first problem, and that problem."""
    rows: list[list[str]] = []
    lines = io.StringIO(text, newline="")
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            if len(rows) < ROWS and len(row) <= COLUMNS:
                rows.append(row)
            elif any(row[COLUMNS:] if len(rows) < ROWS else row):
                return rows, _too_large(f"Row {len(rows) + 1:,}")
            elif len(rows) < ROWS:
                rows.append(row[:COLUMNS])
    except csv.Error as error:
        return rows, (
            f"Row {len(rows) + 1} cannot be read ({error}). A cell that starts with a double "
            'quote must end with one; inside it, type "" for one.'
        )
    return rows, ""


def _too_large(what: str) -> str:
    return (
        f"{what} is past the limit of {ROWS:,} rows and {COLUMNS} columns. "
        "Copy the characters to a file of their own."
    )


def workbook_grids(name: str, content: bytes) -> list[Grid]:
    """The sheets that are not hidden."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        _require_modest(name, content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        ]
        grids = []
        for sheet in map(book.get_sheet_by_name, names):
            last_row, last_column = sheet.end or (0, 0)
            if last_row >= ROWS or last_column >= COLUMNS:
                raise Refusal(_too_large(f"Sheet {sheet.name}"))
            rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
            grids.append(Grid(rows, f"Sheet {sheet.name}" if len(names) > 1 else ""))
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise Refusal(
            f"{name} cannot be read as a workbook ({error}). "
            "Save it again as xlsx, ods or CSV UTF-8, without a password."
        ) from None
    return grids


def _require_modest(name: str, content: bytes) -> None:
    if not content.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > UNPACKED_BYTES:
            raise Refusal(
                f"{name} unpacks to more than the limit of {UNPACKED_BYTES // 10**6} MB. "
                "Copy the characters to a file of their own."
            )
        for part in archive.namelist():
            if "worksheets/" in part and (far := _FAR_CELL.search(archive.read(part))):
                raise Refusal(_too_large(f"Cell {far[1].decode()}"))


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
