"""A user's table, and the series in two of its columns."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .._core.checks import Array, Mask
from .calendar import Calendar, calendar_of, to_years
from .cells import WORKBOOK, read_grid
from .dates import as_clock_time, looks_like_date, month_number, read_dates
from .disguised import unmask
from .layout import NO_NUMBERS, Layout, counted, find_layout, sample_of
from .limits import MOST_ROWS
from .numbers import decimal_evidence, looks_like_number, missing_value_codes, read_numbers, shared_unit
from .series import Series

ROW_NUMBER, ALL_MONTHS = "Row number", "Jan..Dec"
_TIME_NAME = re.compile(r"(decimal.?)?(x|t|time.*|date.*|year|month|week|day|period)", re.IGNORECASE)
_VALUE_NAME = re.compile(r"y|value|obs_value|close", re.IGNORECASE)
_CALENDAR_NAME = re.compile(r"year|month|quarter|week|day|hour|minute|id|index", re.IGNORECASE)

Column = str | int | None


@dataclass(frozen=True)
class Spelling:
    """What the user says about a table that can be read two ways."""

    day_first: bool | None = None
    decimal: str | None = None


UNSTATED = Spelling()


class Table:
    def __init__(self, content: bytes) -> None:
        grid = read_grid(content)
        self._delimiter = grid.delimiter
        self._layout = find_layout(grid)
        if len(self._layout.rows) > MOST_ROWS:
            raise ValueError(f"The table is past the limit of {MOST_ROWS:,} rows. Keep fewer of them.")
        self._sample = Layout(self._layout.names, sample_of(self._layout.rows), [])
        self._positions = {name: position for position, name in enumerate(self._layout.names)}
        self._dates, self._numbers = self._sort_columns()
        if not self._numbers:
            raise ValueError(
                "The table has dates but no numbers. Add a column of values." if self._dates else NO_NUMBERS
            )

    @property
    def x_choices(self) -> list[str]:
        return [*self._dates, *self._joined, *self._numbers, ROW_NUMBER]

    @property
    def y_choices(self) -> list[str]:
        return ([ALL_MONTHS] if self._month_columns else []) + self._numbers

    def series(self, x: Column = None, y: Column = None, spelling: Spelling = UNSTATED) -> Series:
        notes = list(self._layout.notes)
        y_name = self._name(y, "y", self.y_choices)
        x_name = self._name(x, "x", self.x_choices) or self._likeliest_x(y_name)
        if y_name is None:
            y_name = self._likeliest_y(x_name)
            if len(set(self.y_choices) - {x_name, *self._joined.get(x_name, ())}) > 1:
                notes.append(f"Of several columns of numbers, “{y_name}” was taken as y.")
        if x_name == y_name:
            raise ValueError(f"x and y are both “{x_name}”. Choose two different columns.")

        x_cells, y_cells, are_dates = self._cells(x_name, y_name, notes)
        inputs, calendar = self._read_x(x_cells, x_name, are_dates, spelling, notes)
        values = read_numbers(y_cells, self._decimal_mark(y_cells, y_name, spelling, notes))
        if unit := shared_unit(y_cells[:1000]):
            notes.append(f"The “{unit}” beside the numbers was taken as their unit.")
        keep = _usable(inputs, x_cells, x_name, np.ones(len(inputs), bool), notes)
        keep = _usable(values, y_cells, y_name, keep, notes)
        for code in missing_value_codes(values[keep]):
            rows = counted(int((values[keep] == code).sum()), "row")
            notes.append(f"Skipped {rows} where “{y_name}” is {code:g}, which looks like a missing-value code.")
            keep &= values != code

        inputs, values = inputs[keep], values[keep]
        if (np.diff(inputs) < 0).any():
            notes.append(f"The rows were sorted by “{x_name}”.")
        if repeats := len(inputs) - len(np.unique(inputs)):
            notes.append(f"“{x_name}” repeats an earlier value in {counted(repeats, 'row')}; all were kept.")
        order = np.argsort(inputs, kind="stable")
        return Series(inputs[order], values[order], x_name, y_name, tuple(notes), calendar=calendar)

    def _sort_columns(self) -> tuple[list[str], list[str]]:
        dates, numbers = [], []
        for name, position in self._positions.items():
            cells = [cell for cell in self._sample.column(position) if re.search(r"\d", cell)]
            unit = shared_unit(cells)
            if sum(map(looks_like_date, cells)) > len(cells) / 2:
                dates.append(name)
            elif sum(looks_like_number(cell, unit) for cell in cells) > len(cells) / 5:
                numbers.append(name)
        return dates, numbers

    def _head(self, name: str) -> list[str]:
        return Layout([], self._layout.rows[:500], []).column(self._positions[name])

    def _holds(self, name: str, pattern: str) -> bool:
        return bool(np.mean([bool(re.fullmatch(pattern, cell)) for cell in self._head(name)]) > 0.9)

    @cached_property
    def _years(self) -> str | None:
        return next((name for name in self._numbers[:4] if self._holds(name, r"(1[5-9]|20)\d\d")), None)

    @cached_property
    def _month_columns(self) -> list[str]:
        months = [name for name in self._positions if month_number(name)]
        return months if self._years and [month_number(name) for name in months] == list(range(1, 13)) else []

    @cached_property
    def _joined(self) -> dict[str, list[str]]:
        """A date that is spread over neighbouring columns: year, month or quarter, and perhaps day and hour."""
        if self._years is None:
            return {}
        names, at = self._layout.names, self._positions[self._years]
        years = self._head(self._years)

        def is_part(name: str, word: str, pattern: str) -> bool:
            is_named = name.lower() == word or name.startswith("Column ")
            return is_named and self._holds(name, pattern)

        for side in (names[at + 1 : at + 3], names[max(at - 2, 0) : at][::-1]):
            for name in side if len(set(years)) < len(years) else ():
                is_month = is_part(name, "month", "0?[1-9]|1[0-2]") or all(map(month_number, self._head(name)))
                if is_month or self._holds(name, "[Qq][1-4]") or is_part(name, "quarter", "[1-4]"):
                    repeats = len(set(zip(years, self._head(name), strict=True))) < len(years)
                    days = [day for day in side if day != name and repeats and is_part(day, "day", r"[0-3]?\d")]
                    hours = [hour for hour in names if days and hour.lower() == "hour" and self._holds(hour, r"\d\d?")]
                    return {" + ".join(parts := [self._years, name, *days, *hours[:1]]): parts}
        return {}

    def _name(self, column: Column, axis: str, choices: list[str]) -> str | None:
        names = self._layout.names
        if column is None:
            return None
        if isinstance(column, int | np.integer) and 0 <= column < len(names):
            column = names[column]
        alike = [name for name in [*choices, *names] if name.casefold() == str(column).strip().casefold()]
        name = column if column in alike else next(iter(alike), None)
        if name not in choices:
            problem = f"“{name}” holds no numbers" if name else f"the table has no column {column!r}"
            listed = ", ".join(f"“{choice}”" for choice in choices[:12]) + (", …" if len(choices) > 12 else "")
            raise ValueError(f"For {axis}, {problem}. Choose from {listed}.")
        return str(name)

    def _likeliest_x(self, y_name: str | None) -> str:
        if self._dates:
            return min(self._dates, key=lambda name: as_clock_time(self._head(name)[0]) is not None)
        others = [name for name in self._numbers if name != y_name]
        if len(others) < (1 if y_name else 2):
            return ROW_NUMBER
        # A decimal date beside its year and month says the same, more exactly.
        decimal_dates = [name for name in others[:4] if self._holds(name, r"(1[5-9]|20)\d\d[.,]\d+")]
        if self._joined:
            return next(iter(decimal_dates[: len(others) > 3] or self._joined))
        named = [name for name in others if _TIME_NAME.fullmatch(name)]
        return next(iter(named), self._years if self._years in others[:2] and self._years != others[-1] else others[0])

    def _likeliest_y(self, x_name: str) -> str:
        taken = [x_name, *(part for parts in self._joined.values() for part in parts)]
        after = max(self._positions.get(name, -1) for name in taken)
        choices = [name for name in self.y_choices if name not in taken] or self.y_choices

        def merit(name: str) -> tuple[bool, ...]:
            if name == ALL_MONTHS:
                return (True,) * 5
            varies = len(set(self._sample.column(self._positions[name]))) > 1
            is_measure = not _CALENDAR_NAME.fullmatch(name)
            return bool(_VALUE_NAME.fullmatch(name)), is_measure, varies, self._positions[name] > after

        return max(choices, key=merit)

    def _cells(self, x_name: str, y_name: str, notes: list[str]) -> tuple[list[str], list[str], bool]:
        """The text of x and of y, and whether x is dates."""

        def column(name: str) -> list[str]:
            return self._layout.column(self._positions[name])

        if y_name == ALL_MONTHS:
            notes.append("The twelve month columns were read as one monthly series.")
            x_cells = [f"{year}-{month}" for month in range(1, 13) for year in column(self._years or "")]
            order = np.arange(len(x_cells)).reshape(12, -1).T.ravel()
            y_cells = [cell for name in self._month_columns for cell in column(name)]
            return [x_cells[i] for i in order], [y_cells[i] for i in order], True
        if x_name == ROW_NUMBER:
            notes.append("x is the row number, counted from 0.")
            return [str(row) for row in range(len(self._layout.rows))], column(y_name), False
        if parts := self._joined.get(x_name):
            is_quarter = len(parts) == 2 and parts[1].lower() != "month" and set(column(parts[1])) <= set("1234")
            pattern = "{} Q{}" if is_quarter else " ".join(["{}", "{}", "{}", "{}:00"][: len(parts)])
            return list(map(pattern.format, *map(column, parts))), column(y_name), True

        x_cells = column(x_name)
        following = self._layout.names[self._positions[x_name] + 1 :][:1]
        times = [cell for name in following for cell in self._head(name) if cell]
        lacks_times = x_name in self._dates and not any(":" in cell for cell in self._head(x_name))
        if lacks_times and times and all(map(as_clock_time, times)):
            notes.append(f"The times in “{following[0]}” were joined to the dates.")
            x_cells = [f"{a} {as_clock_time(b) or ''}" for a, b in zip(x_cells, column(following[0]), strict=True)]
        if unmasked := unmask(x_cells, x_name):
            notes.append(f"“{x_name}” was read as {unmasked[1]}.")
            return unmasked[0], column(y_name), True
        return x_cells, column(y_name), x_name in self._dates

    def _read_x(
        self, cells: list[str], name: str, are_dates: bool, spelling: Spelling, notes: list[str]
    ) -> tuple[Array, Calendar | None]:
        if not are_dates:
            return read_numbers(cells, self._decimal_mark(cells, name, spelling, notes)), None
        only_times = all(":" in cell and as_clock_time(cell) for cell in cells[:5])
        stamps, assumed = read_dates(
            [f"2000-01-01 {c}" for c in cells] if only_times else cells, name, spelling.day_first
        )
        notes += assumed
        if not (known := ~np.isnat(stamps)).any():
            return np.full(len(cells), np.nan), None
        if only_times:
            notes.append("x is the time of day, in hours.")
            return (stamps - np.datetime64("2000-01-01")) / np.timedelta64(1, "h"), None
        calendar = calendar_of(stamps[known])
        return np.where(known, to_years(stamps, calendar), np.nan), calendar

    def _decimal_mark(self, cells: list[str], name: str, spelling: Spelling, notes: list[str]) -> str:
        if self._delimiter == WORKBOOK and not any("," in cell for cell in cells):
            return "."  # how a workbook's own numbers come out
        if spelling.decimal:
            return spelling.decimal
        evidence = decimal_evidence(cells)
        points, commas, unclear = evidence.values()
        if points and commas:
            raise ValueError(
                f"“{name}” mixes decimal points, as in {points[0]}, with decimal commas, as in {commas[0]}. "
                "Write them all one way."
            )
        if points or commas or not unclear:
            return "," if commas else "."

        example = unclear[0]
        mark, other = (".", ",") if "." in example else (",", ".")
        neighbours = decimal_evidence(
            cell for n in self._numbers[:50] for cell in self._sample.column(self._positions[n])
        )
        if bool(neighbours["."]) != bool(neighbours[","]):
            decimal = "." if neighbours["."] else ","
        elif mark == "." and self._delimiter in (",", WORKBOOK):
            return "."
        elif self._delimiter == ",":
            decimal = "."
        elif sum(bool(re.fullmatch(r"\D*[1-9]\d\d\D*", cell)) for cell in cells) >= 2:
            decimal = other  # beside 987 and 995, 1,004 is a thousand and four
        elif mark == "." and self._delimiter != ";":
            decimal = "."
        else:
            raise ValueError(
                f"The numbers in “{name}” are ambiguous: the “{mark}” in {example} could be a decimal mark or separate "
                "thousands. Remove thousands separators, or say which: decimal='.' or ',', or Decimal mark on the page."
            )
        notes.append(
            f"The “{mark}” in {example} was read as a {'decimal mark' if decimal == mark else 'thousands separator'}."
        )
        return decimal


def _usable(numbers: Array, cells: list[str], name: str, among: Mask, notes: list[str]) -> Mask:
    """Which of the rows `among` have a number, with a note on those that have none."""
    lacking = np.flatnonzero(among & np.isnan(numbers))
    if len(lacking) == among.sum():
        raise ValueError(f"“{name}” has no numbers or dates that could be read; it holds “{cells[lacking[0]][:40]}”.")
    if lacking.size:
        example = next((f"unreadable, such as “{cells[i][:30]}”" for i in lacking if cells[i].strip()), "empty")
        notes.append(f"Skipped {counted(len(lacking), 'row')} where “{name}” is {example}.")
    return among & ~np.isnan(numbers)
