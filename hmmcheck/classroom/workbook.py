"""The cells of an XLSX workbook, as text."""

from __future__ import annotations

import io
import re
import warnings
from collections.abc import Iterable
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from hmmcheck.classroom.archives import ZIP_FAULTS, unpacked
from hmmcheck.classroom.delimited import Line
from hmmcheck.errors import HmmcheckError

MAX_WORKBOOK_BYTES = 100_000_000
"""Once it is unpacked."""

_FILLED_CELL = re.compile(rb"""[<:]c\s[^<>]*?\br=["']([A-Za-z]+)(\d{1,20})["'][^<>]*(?<!/)>""")
_UNWORKED_FORMULA = re.compile(rb'<c (r="\w+")[^<>]*><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>')
_WHOLE_NUMBER = re.compile(rb'<c (r="\w+") s="(\d+)"(?: t="n")?><v>(\d+)</v>')


def worksheets(data: bytes, name: str, max_cells: int) -> dict[str, list[Line]]:
    """The numbered rows of each visible sheet."""
    try:
        parts = _parts(data, name)
        # One stray cell in a far corner would have the library set aside memory for the whole rectangle.
        if sum(map(_area, parts.values())) > max_cells:
            fix = "Delete any that are far from the rest."
            raise HmmcheckError(f"{name}: spans more than the limit of {max_cells:,} cells. {fix}")
        book = CalamineWorkbook.from_filelike(_as_shown(parts))
        titles = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)  # of an option that its release for 3.10 lacks
            grids = {title: book.get_sheet_by_name(title).to_python(skip_empty_area=False) for title in titles}
    except (CalamineError, *ZIP_FAULTS):
        raise HmmcheckError(f"{name}: can't be opened as a workbook. Save it again, with no password.") from None
    return {
        name + f" ({title})" * (len(grids) > 1): [Line(at, _texts(row)) for at, row in enumerate(grid, 1)]
        for title, grid in grids.items()
    }


def _parts(data: bytes, name: str) -> dict[str, bytes]:
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_WORKBOOK_BYTES:
            raise HmmcheckError(f"{name}: unpacks to more than the limit of {MAX_WORKBOOK_BYTES / 1e6:g} MB.")
        return {entry.filename: unpacked(archive, entry) for entry in archive.infolist() if entry.filename}


def _area(xml: bytes) -> int:
    places = _FILLED_CELL.findall(xml)
    columns = max(map(_column_number, {letters for letters, _ in places}), default=0)
    return columns * max(map(int, {row for _, row in places}), default=0)


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters[:8].upper():
        number = 26 * number + letter - ord("A") + 1
    return number


def _as_shown(parts: dict[str, bytes]) -> io.BytesIO:
    """The workbook with text where the library would lose something: errors, unworked formulas and an id's zeros."""
    widths = _padded_styles(parts.get("xl/styles.xml", b""))

    def padded(cell: re.Match[bytes]) -> bytes:
        place, style, digits = cell.groups()
        return b'<c %s t="str"><v>%s</v>' % (place, digits.zfill(widths[style])) if style in widths else cell[0]

    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, xml in parts.items():
            xml = _UNWORKED_FORMULA.sub(rb'<c \1 t="str"><v>=\2</v></c>', xml).replace(b' t="e"', b' t="str"')
            archive.writestr(name, _WHOLE_NUMBER.sub(padded, xml) if widths else xml)
    file.seek(0)
    return file


def _padded_styles(xml: bytes) -> dict[bytes, int]:
    """How many digits each style shows, if it has a format such as 00000."""
    formats = dict(re.findall(rb'<numFmt numFmtId="(\d+)" formatCode="(0{2,30})"', xml))
    styles = re.findall(rb'<xf [^<>]*?numFmtId="(\d+)"', xml.partition(b"<cellXfs")[2])
    return {b"%d" % style: len(formats[each]) for style, each in enumerate(styles) if each in formats}


def _texts(row: Iterable[object]) -> list[str]:
    """A number has the 15 figures that a spreadsheet shows, and a date is year first."""
    return [f"{value:.15G}" if isinstance(value, float) else str(value) for value in row]
