"""Numbers as a CSV file that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from .controls import File


def csv_file(name: str, columns: Sequence[tuple[str, Iterable[float]]], labels: tuple[str, Sequence[str]]) -> File:
    """Each column is a heading and its numbers. `labels` is the first column, of dates or numbers written out."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_as_text(heading) for heading, _ in (labels, *columns))
    writer.writerows(zip(labels[1], *(map("{:.10g}".format, numbers) for _, numbers in columns), strict=True))
    # Without the byte-order mark, Excel misreads anything but ASCII.
    return File(name, text.getvalue().encode("utf-8-sig"))


def _as_text(heading: str) -> str:
    """A spreadsheet would run a cell that starts like a formula, and some start a new cell at a semicolon or tab."""
    return re.sub(r"(^|[;\t\r\n])(?=[\s\"]*[-+=@])", r"\1'", heading)
