"""Every submission in some files, folders and zips, each with whose it is."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path, PurePath

from hmmcheck.classroom.intake.platforms import Download
from hmmcheck.classroom.intake.uploads import Upload, uploads
from hmmcheck.classroom.reader import Reader
from hmmcheck.classroom.submission import MAX_SUBMISSION_BYTES, Identity, Submission, read_submission
from hmmcheck.errors import HmmcheckError
from hmmcheck.files import MAX_FILE_BYTES

_TABLES = (".csv", ".tsv", ".xlsx", ".xlsm")
_NOT_TEXT = re.compile(r"\.(pdf|docx?|odt|pages|pptx?|jpe?g|png|gif|heic|xls|ods|numbers|zip|7z|rar|gz|ipynb)")
_NAMES_NOBODY = re.compile(r"(?i)(my|answers?|solutions?|submission|template|homework|hw\d*|[-_. ])*( ?\(\d+\))?")


class Intake:
    """What has been found so far, and what a person should know about it."""

    def __init__(self, reader: Reader, id_column: str | None = None) -> None:
        self._reader, self._id_column = reader, id_column
        self.submissions: list[Submission] = []
        self.notices: list[str] = []

    def add(self, path: Path, leave_out: Collection[Path] = ()) -> None:
        download = Download(uploads(path, leave_out))
        self.submissions += download.without_files()
        for file in download.files:
            if owners := download.owners(file):
                self.submissions += [owner.owning(each) for each in self.own_work([file]) for owner in owners]
            elif file.suffix in _TABLES:
                self.submissions += self._class_table(file, was_named=file.origin == str(path))
            else:
                self.submissions.append(_named_by_place(self._answer_file(file), file))

    def own_work(self, files: Iterable[Upload]) -> Iterator[Submission]:
        """Files that one student handed in, so that a table among them can speak for nobody else."""
        for file in files:
            if file.suffix not in _TABLES:
                yield self._answer_file(file)
            elif len(rows := self._class_table(file)) == 1:
                yield rows[0]._replace(attempt=None)
            else:
                yield _refusal(file, f"{file.origin}: is one student's, yet has {len(rows)} rows of answers.")

    def _answer_file(self, file: Upload) -> Submission:
        try:
            if _NOT_TEXT.fullmatch(file.suffix):
                if file.suffix == ".zip":
                    file.read(MAX_FILE_BYTES)  # this gives the cause, if it could not be opened
                kinds = "Answers are read from plain text, YAML, JSON, CSV, TSV and XLSX."
                return _refusal(file, f"{file.origin}: is a {file.suffix} file, which can't be read here. {kinds}")
            return read_submission(file.read(MAX_SUBMISSION_BYTES), file.origin, self._reader.keys)
        except HmmcheckError as error:
            return _refusal(file, str(error))

    def _class_table(self, file: Upload, was_named: bool = False) -> list[Submission]:
        from hmmcheck.classroom.intake.class_table import ClassTable
        from hmmcheck.classroom.spreadsheet import NoIdColumn, spreadsheets

        try:
            sheets = spreadsheets(file.read(MAX_FILE_BYTES), file.origin, self._id_column)
        except NoIdColumn as error:
            fault = str(error) + " Or name its heading with --id-column." * (not self._id_column)
            if was_named:
                raise HmmcheckError(fault) from None
            return [_refusal(file, fault)]
        except HmmcheckError as error:
            return [_refusal(file, str(error))]
        tables = [table for sheet in sheets if (table := ClassTable(sheet, self._reader)).columns]
        if not tables:
            fix = f"Head each column of answers by its name, such as {self._reader.asked[0]}, or put [its name] in it."
            return [_refusal(file, f"{file.origin}: has no heading that names anything asked. {fix}")]
        self.notices += filter(None, (table.gaps() for table in tables))
        return [submission for table in tables for submission in table.submissions()]


def _refusal(file: Upload, fault: str) -> Submission:
    return Submission(PurePath(file.names[-1]).stem, file.origin, fault=fault)


def _named_by_place(submission: Submission, file: Upload) -> Submission:
    """The name in `ada_q1.txt` is ada, and so is that in `ada/answers.txt`."""
    if submission.identity != Identity():
        return submission
    name = re.sub(rf"(?i)(^|[-_. ]+){submission.part}$", "", submission.id) if submission.part else submission.id
    if len(file.names) > 1 and _NAMES_NOBODY.fullmatch(name):
        name = file.names[-2].removesuffix(".zip")
    return submission._replace(id=name or submission.id)
