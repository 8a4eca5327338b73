"""Who is in the class."""

from __future__ import annotations

from pathlib import Path

from hmmcheck.classroom.spreadsheet import read_spreadsheet
from hmmcheck.errors import HmmcheckError, ProblemError

MAX_STUDENTS = 10_000


def read_roster(path: Path, id_column: str | None = None) -> list[str]:
    """The ids in a table of students, which may be a Canvas gradebook."""
    table = read_spreadsheet(path, id_column)
    rows = table.rows
    is_canvas = table.headings[:2] == ["Student", "ID"] and table.column("Section") is not None
    if is_canvas:  # its posting policy and Points Possible have no ID, and its test student is nobody
        rows = [row for row in rows if row.cells[1] and row.cells[0] != "Student, Test"]
        if not id_column:
            choices = ", ".join(table.headings[1 : table.column("Section")])
            raise HmmcheckError(
                f"{path}: In a Canvas gradebook, Student holds names. Give --id-column one of {choices}."
            )
    missing = f"This row has nothing under {table.headings[table.id_column]}. Give it an id, or delete it."
    if faults := [f"{path}:{row.line}: {row.fault or missing}" for row in rows if row.fault or not row.id]:
        raise ProblemError(faults[:20])
    return [row.id for row in rows]
