"""From a file's bytes to a grid of text cells."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice

import charset_normalizer
import numpy as np

from .dates import looks_like_date
from .limits import (
    LONGEST_LINE,
    MOST_CELLS,
    MOST_COLUMNS,
    MOST_ROWS,
    MOST_UNPACKED_BYTES,
    MOST_UNPACKED_TIMES,
    TooLargeError,
    require_small,
)
from .numbers import looks_like_number

# In order of trust: a semicolon is seldom anything else, but a comma may be a decimal mark.
DELIMITERS = ("\t", ";", "|", ",", " ")
# A table has too few letters to tell more encodings apart: "−" and "€" would pass for Baltic or Cyrillic.
ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]
NARROW = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_CELL = re.compile(rb"<(?:\w{1,9}:)?c[ />]")
WORKBOOK = "workbook"
SAVE_AS = "Save it as CSV or .xlsx."


@dataclass(frozen=True)
class Grid:
    """The rows that hold anything. They may differ in length."""

    rows: list[list[str]]
    delimiter: str
    comment: Sequence[str] = ()  # the last comment line above the rows, which may name the columns
    notes: tuple[str, ...] = ()


def is_value(cell: str) -> bool:
    return looks_like_number(cell) or looks_like_date(cell)


def read_grid(content: bytes) -> Grid:
    require_small(len(content))
    if content.startswith(b"PK\x03\x04"):
        return _from_workbook(content)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError(f"The file is an old Office document, such as an .xls workbook. {SAVE_AS}")
    decoded = charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS, threshold=np.inf).best()
    if decoded is None or "\0" in (text := str(decoded)) or text.startswith("%PDF"):
        raise ValueError(f"The file is not a table: it holds neither text nor an Excel workbook. {SAVE_AS}")
    if text.lstrip().startswith(("<!", "<?", "<html", "{", "[{", "[[")):
        raise ValueError(f"The file is not a table: it looks like a web page, XML or JSON. {SAVE_AS}")
    return _from_text(text.lstrip("\ufeff"))


def _from_text(text: str) -> Grid:
    _require_few(max(text.count("\n"), text.count("\r")), 0, 0)
    lines = [line for line in io.StringIO(text, newline=None) if line.strip()]
    if max(map(len, lines), default=0) > LONGEST_LINE:
        raise TooLargeError(f"The file has a line past the limit of {LONGEST_LINE:,} characters. Give each row a line.")
    comments = list(_leading_comments(lines))
    lines = [line for line in lines[len(comments) :] if not line.startswith("#")]
    # The middle of the file is clear of titles and footers.
    delimiter = _likeliest_delimiter(lines[max(0, len(lines) // 2 - 100) :][:200])
    try:
        rows = _kept(_split(lines, delimiter))
        comment = next(iter(_split([line.lstrip("# ") for line in comments[-1:]], delimiter)), [])
    except csv.Error:
        raise ValueError("The file is not a table: one cell runs on and on. Look for an unclosed quote.") from None
    return Grid(rows, delimiter, [name.strip() for name in comment])


def _leading_comments(lines: Iterable[str]) -> Iterable[str]:
    for line in lines:
        if not line.lstrip().startswith("#"):
            return
        yield line


def _split(lines: Iterable[str], delimiter: str) -> Iterable[list[str]]:
    if delimiter == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    # Line by line, so that a stray quote in a title cannot swallow the rows below it.
    return (next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), []) for line in lines)


def _likeliest_delimiter(lines: list[str]) -> str:
    """The first that cuts most lines into several cells, of which about as many are values as any other gives."""
    lines = [line[:5000] for line in lines if re.search(r"\d", line)]
    shares = {}
    for delimiter in DELIMITERS:
        rows = [[cell.strip() for cell in row if cell.strip()] for row in _split(lines, delimiter)]
        cut = [row for row in rows if len(row) > 1]
        if len(cut) > len(rows) / 2:
            shares[delimiter] = sum(map(is_value, (cell for row in cut for cell in row))) / sum(map(len, cut))
    # A table that mostly lacks its values still has its delimiters.
    if not shares:
        return max(";\t", key=lambda delimiter: sum(delimiter in line for line in lines))
    widths = Counter(len(row) for row in _split(lines, ","))
    first = next((delimiter for delimiter, share in shares.items() if share > 0), next(iter(shares)))
    if first == "," and shares.get(" ", 0) > shares[","] + 0.2 and max(widths) == 2:
        return " "  # "2001 1,5": the comma is a decimal mark
    return first


def _kept(rows: Iterable[Sequence[str]]) -> list[list[str]]:
    kept, cells = [], 0
    for count, row in enumerate(rows):
        cells += len(row)
        _require_few(count, cells, len(row))
        stripped = [(cell if cell.isascii() else _narrowed(cell)).strip() for cell in row]
        while stripped and not stripped[-1]:
            stripped.pop()
        if stripped:
            kept.append(stripped)
    return kept


def _narrowed(cell: str) -> str:
    """East Asian keyboards type digits and marks at full width. A name keeps its spelling."""
    narrow = cell.translate(NARROW)
    return narrow if narrow != cell and is_value(narrow.strip()) else cell


def _require_few(rows: int, cells: int, columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise TooLargeError(f"The table is past the limit of {MOST_COLUMNS:,} columns. Keep only those that you need.")
    # Titles and a header do not count against the limit, which `Table` applies exactly.
    if rows > MOST_ROWS + 1000:
        raise TooLargeError(f"The table is past the limit of {MOST_ROWS:,} rows. Keep fewer of them.")
    if cells > MOST_CELLS:
        raise TooLargeError(
            f"The table is past the limit of {MOST_CELLS:,} cells. Keep only the columns that you need."
        )


def _as_text(value: object) -> str:
    if isinstance(value, timedelta):
        return str(value / timedelta(hours=1))
    return "" if value is None else str(value).removesuffix(" 00:00:00")


def _require_modest(workbook: zipfile.ZipFile, size: int) -> None:
    """openpyxl parses a whole row before it hands any of it over, so the cells of each are counted first."""
    unpacked = sum(entry.file_size for entry in workbook.infolist())
    if unpacked > (most := min(MOST_UNPACKED_BYTES, 1_000_000 + MOST_UNPACKED_TIMES * size)):
        raise TooLargeError(
            f"The workbook unpacks to {unpacked / 1e6:,.1f} MB, past the limit of {most / 1e6:,.1f} MB for a file of "
            "its size. Save only the rows and columns that you need, as CSV."
        )
    for entry in workbook.infolist():
        with workbook.open(entry) as part:
            cells = 0
            while chunk := part.read(2**20):
                first, *others = (len(_CELL.findall(row)) for row in chunk.split(b"row>"))
                _require_few(0, 0, max([cells + first, *others]))
                cells = others[-1] if others else cells + first


def _from_workbook(content: bytes) -> Grid:
    import openpyxl

    try:
        _require_modest(zipfile.ZipFile(io.BytesIO(content)), len(content))
        sheets = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets
        for sheet in sheets:
            sheet.reset_dimensions()  # the size that a sheet claims is often wrong
            rows = _kept(list(map(_as_text, row)) for row in sheet.values)
            if sum(any(map(is_value, row)) for row in islice(rows, 1000)) >= 3:
                return Grid(rows, WORKBOOK, notes=(f"Read the sheet “{sheet.title}”.",) if len(sheets) > 1 else ())
    except TooLargeError:
        raise
    except Exception:  # damage can surface as nearly any error, in zipfile, the XML parser or openpyxl
        raise ValueError(f"The file is a zip archive, but not an .xlsx workbook that opens. {SAVE_AS}") from None
    raise ValueError("The workbook has no numbers: no sheet holds three rows of them.")
