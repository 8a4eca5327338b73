"""The cells of an XLSX workbook, as text."""

from __future__ import annotations

import io
import re
from collections.abc import Sequence
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from hmmcheck.classroom.archives import ZIP_FAULTS, unpacked
from hmmcheck.errors import HmmcheckError

MAX_WORKBOOK_BYTES = 100_000_000
"""Once it is unpacked."""

_FILLED_CELL = re.compile(rb"""[<:]c\s[^<>]*?\br=["']([A-Za-z]+)(\d{1,20})["'][^<>]*(?<!/)>""")


def worksheets(data: bytes, name: str, max_cells: int) -> dict[str, list[tuple[int, list[str]]]]:
    """The numbered rows of each visible sheet."""
    try:
        _check_size(data, name, max_cells)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        titles = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        grids: dict[str, Sequence[Sequence[object]]] = {
            title: book.get_sheet_by_name(title, load_merged_cells=False).to_python(False, preserve_errors=True)
            for title in titles
        }
    except (CalamineError, *ZIP_FAULTS):
        raise HmmcheckError(f"{name}: can't be opened as a workbook. Save it again, with no password.") from None
    return {
        name + f" ({title})" * (len(grids) > 1): [(line, list(map(_text, row))) for line, row in enumerate(grid, 1)]
        for title, grid in grids.items()
    }


def _check_size(data: bytes, name: str, max_cells: int) -> None:
    """One stray cell in a far corner would have the library set aside memory for the whole rectangle."""
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_WORKBOOK_BYTES:
            raise HmmcheckError(f"{name}: unpacks to more than the limit of {MAX_WORKBOOK_BYTES / 1e6:g} MB.")
        cells = 0
        for entry in archive.infolist():
            if places := _FILLED_CELL.findall(unpacked(archive, entry)):
                columns = max(map(_column_number, {letters for letters, _ in places}))
                cells += columns * max(map(int, {row for _, row in places}))
    if cells > max_cells:
        raise HmmcheckError(f"{name}: spans more than the limit of {max_cells:,} cells. Delete any far from the rest.")


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters[:8].upper():
        number = 26 * number + letter - ord("A") + 1
    return number


def _text(value: object) -> str:
    """A number has the 15 figures that a spreadsheet shows, and a date is year first."""
    if isinstance(value, CellError):
        return value.value
    return f"{value:.15g}".replace("e", "E") if isinstance(value, float) else str(value)
