"""A table with a row for each student and a column for each answer, as forms and quizzes export them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from hmmcheck.classroom.intake.timestamps import ORDERS, moment
from hmmcheck.classroom.reader import Reader
from hmmcheck.classroom.spreadsheet import ID_HEADINGS, Row, Spreadsheet
from hmmcheck.classroom.submission import Attempt, Identity, Submission

_TIME_HEADINGS = ("timestamp", "submitted", "submitted at", "submission time", "completion time", "completed", "date")
_PLATFORMS_OWN = re.compile(r"(?is).*\[(score|feedback)\]|[\d.,]*|(total )?score|n (in)?correct|section.*")
_BRACKETED = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*\])+)\]")


class ClassTable:
    def __init__(self, sheet: Spreadsheet, reader: Reader) -> None:
        self._sheet, self._reader = sheet, reader
        self._time, self._attempt = self._time_column(), sheet.column("attempt")
        self._name = sheet.column("name", "full name", "student name")
        ids = {sheet.column(heading) for heading in ID_HEADINGS if heading != "id"}
        self._aliases = sorted(at for at in ids if at is not None and at != sheet.id_column)
        about_the_student = {sheet.id_column, self._time, self._attempt, self._name, sheet.column("id"), *ids}
        self._others = {
            at: heading
            for at, heading in enumerate(sheet.headings)
            if at not in about_the_student and not _PLATFORMS_OWN.fullmatch(heading)
        }
        self.columns = {at: name for at, heading in self._others.items() if (name := self._named_in(heading))}
        """The name that each column of answers is for."""
        self._answered = {slot for name in self.columns.values() for slot in reader.named(name)}
        self._form = ", ".join(sorted(self._answered))
        self._is_canvas = (
            sheet.headings[:2] == ["name", "id"] and sheet.id_column == 1 and "submitted" in sheet.headings
        )

    def submissions(self) -> Iterator[Submission]:
        return map(self._submission, self._sheet.rows)

    def gaps(self) -> str:
        """What is asked and has no column, if a column that was not understood could be meant for it."""
        missing = [name for name in self._reader.asked if name not in self._answered]
        ignored = [repr(heading[:40]) for at, heading in self._others.items() if at not in self.columns]
        if not missing or not ignored:
            return ""
        return (
            f"{self._sheet.name}: has no column for {_some(missing)}, and these headings name nothing that is asked: "
            f"{_some(ignored)}. Head each column of answers by its name, or put [its name] in the heading."
        )

    def _named_in(self, heading: str) -> str | None:
        heading = " ".join(heading[:5000].split())
        whole = re.sub(r"^\d+: |\s*[=:?*]$", "", heading)  # Canvas puts the question's number first
        for candidates in ([whole], [re.sub(r" (?=\d)", "_", whole)], _BRACKETED.findall(heading)):
            if names := {tuple(slots): name for name in candidates if (slots := self._reader.named(name))}:
                return names.popitem()[1] if len(names) == 1 else None
        return None

    def _time_column(self) -> int | None:
        """Google Forms puts it first, under a heading in the form's own language."""
        if (named := self._sheet.column(*_TIME_HEADINGS)) is not None:
            return named
        first = [row.cells[0] for row in self._sheet.rows[:50] if ":" in row.cells[0]]
        return 0 if any(moment(text, order) for text in first for order in ORDERS) else None

    def _submission(self, row: Row) -> Submission:
        def cell(column: int | None) -> str:
            return "" if column is None else row.cells[column]

        origin = f"{self._sheet.name}:{row.line}"
        fault = row.fault or ("" if row.id else "This row has no id.")
        aliases = tuple(filter(None, map(cell, self._aliases)))
        identity = Identity("Canvas" if self._is_canvas else "table", cell(self._name), aliases)
        return Submission(
            row.id or origin,
            origin,
            tuple([(row.line, f"{name} = {row.cells[at]}") for at, name in self.columns.items()]),
            fault and f"{origin}: {fault}",
            zeros_dropped=True,
            identity=identity if row.id else Identity(),
            attempt=Attempt(self._form, origin, cell(self._time), cell(self._attempt)),
        )


def _some(names: list[str]) -> str:
    return ", ".join(names[:4]) + f" and {len(names) - 4} more" * (len(names) > 4)
