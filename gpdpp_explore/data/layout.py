"""Find the header and the body among a file's titles and footers."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate, pairwise, takewhile

from .cells import Grid, is_value
from .dates import looks_like_date
from .numbers import looks_like_number, shared_unit

SAMPLE = 200
NO_NUMBERS = "The file has no numbers in columns, so it is not a table of measurements. It needs one row for each."
_YEAR = r"(1[5-9]|20)\d\d"
_SUMMARY = re.compile(r"(grand )?(total|sum|summe|gesamt|average|mean)\W*", re.IGNORECASE)
_MISSING = re.compile(r"\W*|n\.?/?a\.?|nan|null|none|missing|#.*|[<>]\s*[\d.,]+", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    names: list[str]
    rows: list[list[str]]
    notes: list[str]

    def column(self, position: int) -> list[str]:
        return [row[position] if position < len(row) else "" for row in self.rows]


def sample_of(rows: list[list[str]]) -> list[list[str]]:
    return rows[:: 1 + len(rows) // SAMPLE]


def find_layout(grid: Grid) -> Layout:
    rows, notes = grid.rows, list(grid.notes)
    if not rows:
        raise ValueError("The file is empty. It needs one row for each measurement.")
    if (turned := _turn_if_wide(rows)) is not None:
        rows = turned
        notes.append("The dates run along a row, so each row below them was read as a series.")

    sample = sample_of(rows)
    units = _value_columns(sample)
    if not units:
        raise ValueError(NO_NUMBERS)

    def values_in(row: list[str]) -> list[bool]:
        cells = ((row[i] if i < len(row) else "", unit) for i, unit in units.items())
        return [looks_like_number(cell, unit) or looks_like_date(cell) for cell, unit in cells]

    def is_gappy_data(row: list[str]) -> bool:
        cells = [row[i] if i < len(row) else "" for i in units]
        return any(values := values_in(row)) and all(
            is_a_value or _MISSING.fullmatch(cell) for cell, is_a_value in zip(cells, values, strict=True)
        )

    def is_data(row: list[str]) -> bool:
        values = values_in(row)
        return sum(values) >= min(2, len(units)) and (values[0] or is_gappy_data(row))

    def is_dirty_data(row: list[str]) -> bool:
        """No header starts with the date or the number that its first column is made of."""
        return len(row) > 1 and values_in(row)[0] and min(units) == 0

    first = next((i for i, row in enumerate(rows) if is_data(row)), None)
    if first is None:
        raise ValueError(NO_NUMBERS)
    while first and (is_gappy_data(rows[first - 1]) or (first > 1 and is_dirty_data(rows[first - 1]))):
        first -= 1
    end = next(i for i in range(len(rows), 0, -1) if is_data(rows[i - 1]) or is_gappy_data(rows[i - 1]))

    while end > first + 1 and _SUMMARY.fullmatch(rows[end - 1][0]):
        end -= 1

    body = _years_filled_down(rows[first:end])
    width = max(map(len, sample_of(body)))
    if grid.delimiter == " ":
        body = _without_shifted_rows(body, notes)
    header, titles = _header(rows[:first], body, grid, width)
    if titles:
        notes.append(f"Skipped {counted(titles, 'line')} above the table.")
    if end < len(rows):
        notes.append(f"Skipped {counted(len(rows) - end, 'line')} below the table.")
    if not header:
        notes.append("The table has no header, so its columns are numbered from 0.")
    return Layout(_distinct_names(header, width), body, notes)


def _years_filled_down(body: list[list[str]]) -> list[list[str]]:
    """A year may stand only beside its first month or quarter, as merged cells leave it."""
    firsts = [row[0] for row in body[:SAMPLE]]
    are_years = firsts[0] and all(re.fullmatch(_YEAR, cell) for cell in firsts if cell)
    if not are_years or firsts.count("") < len(firsts) / 2:
        return body
    years: Iterable[str] = accumulate((row[0] for row in body), lambda above, cell: cell or above)
    return [[year, *row[1:]] for year, row in zip(years, body, strict=True)]


def _without_shifted_rows(body: list[list[str]], notes: list[str]) -> list[list[str]]:
    """Between spaces an empty cell leaves no trace, and the cells after it slide into the wrong columns."""
    width = Counter(map(len, body)).most_common(1)[0][0]
    kept = [row for row in body[:-1] if len(row) >= width] + body[-1:]
    if skipped := len(body) - len(kept):
        notes.append(f"Skipped {counted(skipped, 'row')} with too few cells to tell which column is empty.")
    return kept


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _value_columns(sample: list[list[str]]) -> dict[int, str]:
    """The columns that hold mostly numbers or dates, each with the unit that its numbers share."""
    units = {}
    for position in range(min(max(map(len, sample), default=0), 2000)):
        cells = [row[position] for row in sample if position < len(row) and not _MISSING.fullmatch(row[position])]
        unit = shared_unit(cells)
        values = sum(looks_like_number(cell, unit) or looks_like_date(cell) for cell in cells)
        if values and values >= len(cells) / 3 and values >= len(sample) / 20:
            units[position] = unit
    return units


def _header(above: list[list[str]], body: list[list[str]], grid: Grid, width: int) -> tuple[list[str], int]:
    """The columns' names, and the number of other lines above the body."""
    # A row of units may lie between the names and the body.
    nearest = [row for row in above[-2:] if len(row) >= width and all(row[1:width])]
    header = above[-1] if above else list(grid.comment)
    if len(nearest) == 2 and all(re.fullmatch(r"[\[(].*[\])]|.{0,4}", cell) for cell in header[1:]):
        header = nearest[0]
    if grid.delimiter == "," and len(header) < 2:
        _require_two_columns(header, body)
    if not above and len(header) != width:
        return [], 0
    if grid.delimiter == "," and len(header) > 1:
        _require_no_split_numbers(header, body)
    is_title = len(header) == 1 < width or (grid.delimiter == " " and len(header) != width)
    return ([], len(above)) if is_title else (header, max(len(above) - 1, 0))


def _require_two_columns(title: list[str], body: list[list[str]]) -> None:
    """Without two names above it, 12,5 may be x and y or one number."""
    pairs = [row for row in body if len(row) > 1]
    if not pairs or not all(re.fullmatch(r"-?\d{1,3},\d+", ",".join(row)) for row in pairs):
        return
    firsts = [int(row[0]) for row in pairs]
    is_ordered = {(a < b) - (a > b) for a, b in pairwise(firsts)} in ({1}, {-1})
    if not is_ordered or (title and firsts[0] > 1):
        raise ValueError(
            f"The comma in “{','.join(pairs[0])}” is ambiguous: it may lie inside a number. For two columns, name "
            "both in a first line. For one, put its dates or row numbers beside it, after a semicolon or a tab."
        )


def _require_no_split_numbers(header: list[str], body: list[list[str]]) -> None:
    last = len(header) - 1
    for row in body:
        if len(row) > len(header) and re.fullmatch(r"\D?-?\d+,\d[\d.]*", f"{row[last]},{row[last + 1]}"):
            raise ValueError(
                f"The row “{','.join(row)[:60]}” has more cells than the header, so its commas are ambiguous: they "
                "may lie inside a number. Put such numbers in quotes, or separate the columns by semicolons."
            )


def _turn_if_wide(rows: list[list[str]]) -> list[list[str]] | None:
    """The table with rows and columns swapped, if one of its first rows is a label and then a run of years or dates."""
    for number, row in enumerate(rows[:30]):
        start = next((i for i, cell in enumerate(row) if is_value(cell)), len(row))
        times = list(takewhile(is_value, row[start:]))  # a column of totals may follow
        are_years = all(re.fullmatch(_YEAR, cell) for cell in times)
        is_run = are_years and len({int(b) - int(a) for a, b in pairwise(times)} - {0}) == 1
        fewest = 2 if is_run and start and abs(int(times[1]) - int(times[0])) == 1 else 4
        if len(times) >= fewest and len(set(times)) == len(times) and (is_run or all(map(looks_like_date, times))):
            series = [other for other in rows[number + 1 :] if len(other) > start]
            if len(series) * len(times) > 10 * sum(map(len, series)):
                return None  # so ragged that turning it would take far more memory than the file
            names = ["Year" if are_years else "Date", *(other[0] if start else "" for other in series)]
            return [names] + [
                [row[i], *(other[i] if i < len(other) else "" for other in series)]
                for i in range(start, start + len(times))
            ]
        if len(times) >= 2 and start + len(times) == len(row):
            return None
    return None


def _distinct_names(header: list[str], width: int) -> list[str]:
    names, seen = [], Counter[str]()
    for position in range(max(width, len(header))):
        name = (header[position] if position < len(header) else "") or f"Column {position}"
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names
