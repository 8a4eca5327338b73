"""Every submission in some files, folders and zips, each with whose it is."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path, PurePath

from hmmcheck.classroom.intake.platforms import Download, Owner
from hmmcheck.classroom.intake.uploads import Upload, uploads
from hmmcheck.classroom.reader import Reader
from hmmcheck.classroom.submission import MAX_SUBMISSION_BYTES, Identity, Submission, read_submission
from hmmcheck.errors import HmmcheckError
from hmmcheck.files import MAX_FILE_BYTES

_TABLES = (".csv", ".tsv", ".xlsx", ".xlsm")
_TABBED_HEADINGS = re.compile(r"(?i)student\t[^=:]+\t.*")  # a spreadsheet saves TSV as .txt
_NOT_TEXT = re.compile(r"\.(pdf|docx?|odt|pages|pptx?|jpe?g|png|gif|heic|xls|ods|numbers|zip|7z|rar|gz|ipynb)")
_NAMES_NOBODY = re.compile(r"(?i)(my|answers?|solutions?|submission|template|homework|hw\d*|[-_. ])*( ?\(\d+\))?")


class Intake:
    """What has been found so far, and what a person should know about it."""

    def __init__(self, reader: Reader, id_column: str | None = None) -> None:
        self._reader, self._id_column = reader, id_column
        self.submissions: list[Submission] = []
        self.notices: list[str] = []

    def add(self, paths: Sequence[Path], leave_out: Collection[Path] = ()) -> None:
        names = Counter(path.name for path in paths)
        for path in paths:
            files = uploads(path, leave_out)
            if names[path.name] > 1 and len(files) == 1:  # as from */answers.txt, where only the folders differ
                files = [files[0]._replace(names=(path.resolve().parent.name, *files[0].names))]
            download = Download(files)
            self.submissions += download.without_files()
            for file in download.files:
                self.submissions += self._in_file(file, download.owners(file), was_named=file.origin == str(path))

    def own_work(self, files: Iterable[Upload]) -> Iterator[Submission]:
        """Files that one student handed in, so that a table among them can speak for nobody else."""
        for file in files:
            if file.suffix not in _TABLES:
                yield self._answer_file(file)
            elif len(rows := self._class_table(file)) == 1:
                yield rows[0]._replace(attempt=None)
            else:
                yield _refusal(file, f"{file.origin}: is one student's, yet has {len(rows)} rows of answers.")

    def _in_file(self, file: Upload, owners: Sequence[Owner], was_named: bool) -> list[Submission]:
        if owners:
            return [owner.owning(each) for each in self.own_work([file]) for owner in owners]
        if file.suffix not in _TABLES:
            work = self._answer_file(file)
            if not (work.statements and _TABBED_HEADINGS.fullmatch(work.statements[0][1])):
                return [_named_by_place(work, file)]
        return self._class_table(file, was_named)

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
            fault = str(error) if self._id_column else f"{error} Or name its heading with --id-column."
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
