"""Tables with a row for each student, as spreadsheets and people save them: rosters, answers, overrides, gradebooks."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path, PurePath
from typing import NamedTuple

from hmmcheck.errors import HmmcheckError, suggestion
from hmmcheck.files import MAX_FILE_BYTES, decode, read_bytes

MAX_ROWS = 100_000
MAX_COLUMNS = 16_384
MAX_CELLS = 5_000_000
MAX_TITLE_ROWS = 50

ID_HEADINGS = (
    *("student", "username", "student id", "student number", "id number", "sid", "email address", "email"),
    *("id", "sis user id", "sis id", "sis login id"),
)
"""What the id column may be called, best first."""

Line = tuple[int, list[str]]
"""A row's number in its file, and its cells."""


class NoIdColumn(HmmcheckError):
    """A table that does not say whose each row is."""


class Row(NamedTuple):
    line: int
    id: str
    cells: list[str]
    """One for each heading."""
    fault: str = ""
    """Why the id, or the cells' places, can't be trusted."""


class Spreadsheet(NamedTuple):
    name: str
    headings: list[str]
    id_column: int
    rows: list[Row]
    """Those below the headings that hold anything."""
    delimiter: str = ","

    def column(self, *names: str) -> int | None:
        """Where the first of some headings is, whatever its letter case and punctuation."""
        return _find(self.headings, names)


def read_spreadsheet(path: Path, id_column: str | None = None) -> Spreadsheet:
    """The table in a CSV, TSV or XLSX file. Every cell is text, and the headings are the row that names the ids."""
    first, *others = spreadsheets(read_bytes(path), str(path), id_column)
    if others:
        raise HmmcheckError(f"{path}: has {len(others) + 1} sheets that list students. Save the one to use as CSV.")
    return first


def spreadsheets(data: bytes, name: str, id_column: str | None = None) -> list[Spreadsheet]:
    """Each sheet of a file that has an id column. There is at least one."""
    wanted = (id_column,) if id_column else ID_HEADINGS
    if PurePath(name).suffix.lower() in (".xlsx", ".xlsm"):
        from hmmcheck.classroom.workbook import worksheets

        sheets, delimiter = worksheets(data, name, MAX_CELLS), ","
    else:
        text = decode(data, name)
        delimiter = max(",;\t|", key=lambda each: _fitness(text, each, wanted))
        sheets = {name: _split(text, delimiter, name)}
    tables = [_table(title, lines, wanted, delimiter) for title, lines in sheets.items()]
    if found := [table for table in tables if table]:
        return found
    headings = max((cells for lines in sheets.values() for _, cells in lines[:5]), key=_filled, default=[])
    fix = suggestion(id_column, filter(None, headings)) if id_column else "Head the column of ids with that word."
    raise NoIdColumn(f"{name}: has no column headed {wanted[0]}. {fix}".strip())


def csv_bytes(rows: Iterable[Iterable[object]], delimiter: str = ",") -> bytes:
    """A CSV file in which no text is taken for a formula. The mark at its start tells Excel that it is UTF-8."""

    def inert(text: str) -> str:
        return f"'{text}" if re.match(r"\s*[=+@]|\s*-(?![\d.,]+\Z)|[\t\r]", text) else text

    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows([inert(str(cell)) for cell in row] for row in rows)
    text = file.getvalue()
    return text.encode("utf-8" if text.isascii() else "utf-8-sig", errors="replace")


def _lines(text: str, delimiter: str, strict: bool) -> Iterator[Line]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))
    # Strictly read, a quote that is never closed is an error and does not swallow the rows below it.
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1
    for cells in reader:
        yield line, cells
        line = reader.line_num + 1


def _fitness(text: str, delimiter: str, wanted: Sequence[str]) -> tuple[bool, int]:
    """How well a delimiter suits: whether it sets an id heading apart, and how many headings it gives."""
    top = [cells for _, cells in islice(_lines(text[:500_000], delimiter, strict=False), MAX_TITLE_ROWS)]
    return max(((_find(cells, wanted) is not None, _filled(cells)) for cells in top), default=(False, 0))


def _split(text: str, delimiter: str, name: str) -> list[Line]:
    if text.count(delimiter) + text.count("\n") > MAX_CELLS:
        raise HmmcheckError(f"{name}: has more than the limit of {MAX_CELLS:,} cells.")
    lines: list[Line] = []
    try:
        for line in islice(_lines(re.sub(r'" +$', '"', text, flags=re.MULTILINE), delimiter, True), 2 * MAX_ROWS):
            lines.append(line)  # one by one, so that a fault can be placed
    except csv.Error:
        where = lines[-1][0] + 1 if lines else 1
        raise HmmcheckError(f'{name}:{where}: A " on this line does not close at the end of its cell.') from None
    if len(lines) == 2 * MAX_ROWS:
        raise HmmcheckError(f"{name}: has more than the limit of {MAX_ROWS:,} rows.")
    return lines


def _table(name: str, lines: list[Line], wanted: Sequence[str], delimiter: str) -> Spreadsheet | None:
    lines = [(line, [_typed(cell) for cell in cells]) for line, cells in lines if "".join(cells).strip()]
    candidates = [at for at, (_, cells) in enumerate(lines[:MAX_TITLE_ROWS]) if _find(cells, wanted) is not None]
    if not candidates:
        return None
    if any(len(lines[at][1]) > MAX_COLUMNS for at in candidates):
        raise HmmcheckError(f"{name}: has more than the limit of {MAX_COLUMNS:,} columns.")
    top = max(candidates, key=lambda at: _filled(lines[at][1]))
    headings = _rejoined(lines[top][1]) if delimiter == "," else lines[top][1]
    body = [(line, cells) for line, cells in lines[top + 1 :] if cells != lines[top][1]]
    if len(body) > MAX_ROWS or len(body) * len(headings) > MAX_CELLS:
        raise HmmcheckError(f"{name}: has more than the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells.")
    id_column, width = _find(headings, wanted) or 0, len(headings)
    usual = Counter([width, *(len(cells) for _, cells in body)]).most_common(1)[0][0]

    def row(line: int, cells: list[str]) -> Row:
        fitted, fault = cells[:width] + [""] * (width - len(cells)), ""
        if len(cells) > max(usual, width) or any(cells[width:]):
            fault = f'This row has more cells than there are headings. Put "quotes" round any that holds a {delimiter}'
        elif re.fullmatch(r"\d[.,]\d+E\+\d+", fitted[id_column]):
            fault = "A spreadsheet has rounded this id. Format the column as text, and enter the ids again."
        elif fitted[id_column].lower() in ("total", "totals", "average", "mean", "median"):
            fault = "This row seems to sum up the others. Delete it."
        return Row(line, fitted[id_column], fitted, fault)

    return Spreadsheet(name, headings, id_column, [row(*each) for each in body], delimiter)


def _typed(cell: str) -> str:
    """A cell without what keeps a spreadsheet from changing it, as in `'3/5` and `="00429"`."""
    cell = cell.strip().strip("\u200b\ufeff")
    if cell[:1] in ("'", "=") and (kept := re.fullmatch(r"""'([-+=@\d][^']*)|="([^"]*)\"""", cell)):
        return kept[1] or kept[2]
    return cell


def _rejoined(headings: list[str]) -> list[str]:
    """Headings with each name whole, though its comma was typed without quotes, as in `transition(C,D)`."""
    whole: list[str] = []
    for heading in headings:
        if (
            whole
            and re.search(r"\w[(\[{][^\s()\[\]{}]+$", whole[-1][-200:])
            and re.match(r"[^\s(]*$|\S+[)\]}]", heading)
        ):
            whole[-1] += f",{heading}"
        else:
            whole.append(heading)
    return whole


def _find(headings: Sequence[str], names: Sequence[str]) -> int | None:
    def plain(heading: str) -> str:
        return re.sub(r"[\W_]", "", heading.casefold()) or heading

    spellings = list(map(plain, headings[:MAX_COLUMNS]))
    for name in names:
        with suppress(ValueError):
            return spellings.index(plain(name))
    return None


def _filled(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))
