"""The job of writing a problem file for each student."""

from __future__ import annotations

import sys
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from itertools import repeat
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from hmmcheck.errors import HmmcheckError
from hmmcheck.files import file_stem, read_bytes, write_whole
from hmmcheck.problem.load import ProblemLike
from hmmcheck.problem.variants import variant_file, variant_files
from hmmcheck.solution.key import Keys
from hmmcheck.variation.family import MAX_DRAWS, CannotVary, Family, Variant
from hmmcheck.variation.form import PARTS, Form, homework_text
from hmmcheck.variation.givens import givens_of
from hmmcheck.variation.roster import MAX_STUDENTS, read_roster
from hmmcheck.variation.screening import fingerprint
from hmmcheck.variation.wording import passages

MAX_ID_BYTES = 180
"""As part of a file's name."""

Paper = dict[str, Variant]
"""One student's variant of each part of a homework."""


class Variants(NamedTuple):
    """Each student's file, by id."""

    written: dict[str, Path]
    kept: dict[str, Path]
    """Those that were in the folder already."""
    notes: tuple[str, ...]


def vary(
    problem: ProblemLike,
    roster: str | PathLike[str] | Iterable[str],
    out: str | PathLike[str],
    *,
    seed: str | int = 0,
    id_column: str | None = None,
) -> Variants:
    """Write a variant for each student in a roster, or in a list of ids, who has none in the folder yet.

    Nothing is written unless there is room for them all.
    """
    keys, folder = Keys(problem), Path(out)
    students = _checked(read_roster(Path(roster), id_column) if isinstance(roster, str | PathLike) else roster)
    if any(each.file.resolve().parent == folder.resolve() for each in (keys.problem, *keys.problem.parts.values())):
        raise HmmcheckError(
            f"{folder}: holds the problem itself, which would be taken for a student's. Give a new folder."
        )
    present = variant_files(folder) if any(folder.glob("[!.]*.yaml")) else {}
    _refuse_look_alikes([*present, *students])
    press = _Press(keys)
    for file in present.values():
        press.reserve(file)
    # Sorted, so that the roster's order never decides which of two students who draw the same key has to draw again.
    new = [student for student in sorted(students) if student not in present]
    files: dict[str, bytes] = {}
    for served, student in enumerate(new):
        if not (paper := press.deal(str(seed), student)):
            raise HmmcheckError(press.shortage(len(present) + served, len(present) + len(new)))
        files |= press.files(student, paper)
    _write(folder, files)
    kept = {student: present[student] for student in students if student in present}
    return Variants({student: variant_file(folder, student) for student in new}, kept, tuple(press.notes))


class _Press:
    """Deals papers with different keys, for a problem or for all the parts of a homework."""

    def __init__(self, keys: Keys) -> None:
        self.keys = keys
        self.notes: list[str] = []
        self._forms = {part: Form(key.problem) for part, key in keys.items()}
        self._families = dict(self._those_that_vary())
        self._taken: set[Hashable] = {tuple(map(fingerprint, keys.values()))}  # the original's may be public
        self._repeats = 0

    def reserve(self, file: Path) -> None:
        """Keep the key of a paper that is already out from being dealt again."""
        try:
            keys = Keys(file)
        except HmmcheckError as error:
            self.notes.append(f"{file}: is left as it is, but can't be graded by. {error}")
            return
        self._taken.add(tuple(map(fingerprint, keys.values())))
        if _outline(keys) != _outline(self.keys):
            self.notes.append(f"{file}: is left as it is, though its questions are no longer the problem's.")

    def deal(self, seed: str, student: str) -> Paper | None:
        runs = [
            self._families[part].variants(seed, student, part)
            if part in self._families
            else repeat(Variant(givens_of(key.problem.model), key))
            for part, key in self.keys.items()
        ]
        for variants in zip(*runs, strict=False):
            if (mark := tuple(fingerprint(variant.key) for variant in variants)) not in self._taken:
                self._taken.add(mark)
                return dict(zip(self.keys, variants, strict=True))
            self._repeats += 1
        return None

    def files(self, student: str, paper: Paper) -> dict[str, bytes]:
        """By their paths in the folder. The student's own is last, so it never refers to one that is missing."""
        own = variant_file(Path(), student).name
        paths = {part: f"{PARTS}/{file_stem(student)}.{part}.yaml" if part else own for part in paper}
        files: dict[str, bytes] = {}
        for part, variant in paper.items():
            stale = self._families[part].stale if part in self._families else ()
            text, corpus = self._forms[part].filled(variant.givens, stale, is_a_part=bool(part))
            files |= corpus | {paths[part]: text.encode()}
        return files if "" in paper else files | {own: homework_text(self.keys.problem.file, paths).encode()}

    def shortage(self, served: int, needed: int) -> str:
        reasons = sum((family.rejected for family in self._families.values()), Counter[str]())
        reasons["has the same key as another"] = self._repeats
        shares = [f"  {count / reasons.total():4.0%} {reason}" for reason, count in reasons.most_common(3) if count]
        return "\n".join(
            [
                *self.notes,
                f"{self.keys.problem.file}: The space of variants is too small: it has room for about {served:,} of "
                f"{needed:,} students, and {MAX_DRAWS:,} draws found no more. Nothing was written.",
                "Of the draws that were rejected:",
                *shares,
                "Fix less, use finer numbers or more observations, or ask for more of the working.",
            ]
        )

    def _those_that_vary(self) -> Iterator[tuple[str, Family]]:
        whole = self.keys.problem
        refusals = []
        for part, key in self.keys.items():
            try:
                family = Family(key, self._forms[part], passages(whole.file, [whole.text] * bool(part)))
            except CannotVary as refusal:
                refusals.append(str(refusal))
                self.notes.append(f"{refusal} Meanwhile, {part} is the same on every paper.")
            else:
                self.notes += family.notes
                yield part, family
        if len(refusals) == len(self.keys):
            raise CannotVary("\n".join(refusals))


def _outline(keys: Keys) -> list[object]:
    return [(part, [question.points for question in key.questions], list(key.asked)) for part, key in keys.items()]


def _checked(ids: Iterable[str]) -> list[str]:
    """Someone who is listed twice, as for two sections, is one student."""
    students = list(dict.fromkeys(unicodedata.normalize("NFC", str(each).strip()) for each in ids))
    if not 0 < len(students) <= MAX_STUDENTS:
        raise HmmcheckError(f"The roster lists {len(students):,} students. It needs from 1 to {MAX_STUDENTS:,}.")
    for student in students:
        if b"?" in file_stem(student).encode(sys.getfilesystemencoding(), "replace"):
            raise HmmcheckError(f"The id {student} can't name a file in this locale. Set LC_ALL=C.UTF-8.")
        if not 0 < len(file_stem(student).encode()) <= MAX_ID_BYTES:
            raise HmmcheckError(
                f'The id "{student[:40]}" is empty, or too long to name a file. Is it the right column?'
            )
    return students


def _refuse_look_alikes(students: Iterable[str]) -> None:
    seen: dict[str, str] = {}
    for student in students:
        if (other := seen.setdefault(student.casefold(), student)) != student:
            raise HmmcheckError(
                f"The ids {other} and {student} differ only by letter case, so on Windows or macOS they would "
                "share a file. If they are one student, spell the id one way."
            )


def _write(folder: Path, files: dict[str, bytes]) -> None:
    paths = {folder / name: content for name, content in files.items()}
    present = {path for path in paths if path.exists()}
    if clash := next((path for path in sorted(present) if read_bytes(path) != paths[path]), None):
        raise HmmcheckError(f"{clash}: is left from an earlier variant, and is never changed. Delete it to draw anew.")
    for path, content in paths.items():
        if path not in present:
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise HmmcheckError(f"{path.parent}: can't be made a folder: {error.strerror}.") from None
            write_whole(path, content)
