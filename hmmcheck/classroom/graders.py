"""The grader of each student: the same for all, or one for each file in a folder of variants."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from os import PathLike
from pathlib import Path

from hmmcheck.classroom.copying import checked_for_copying, key_record
from hmmcheck.classroom.grader import Grader, ungraded
from hmmcheck.classroom.results import Student
from hmmcheck.classroom.roster import Roster
from hmmcheck.classroom.submission import Submission
from hmmcheck.problem.load import ProblemLike
from hmmcheck.problem.variants import variant_files
from hmmcheck.solution.crosscheck import CrossCheck, combined
from hmmcheck.solution.key import Keys


class Graders:
    """For a class that was all set the same problem."""

    def __init__(self, problem: ProblemLike) -> None:
        self.typical = Grader(Keys(problem))
        """One that knows the questions and their names."""

    def of(self, student: Student) -> Grader:
        return self.typical

    def grade(self, students: Sequence[Sequence[Submission]]) -> Iterator[Student]:
        return (self.typical.grade(*work) for work in students)

    def absent(self, students: Sequence[Student]) -> list[str]:
        return []

    def cross_check(self) -> CrossCheck:
        return self.typical.cross_check


class VariantGraders(Graders):
    """For a class in which each student was set their own numbers. A variant is solved when it is first needed."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._files = folder, variant_files(folder)
        self._roster = Roster({variant: [variant] for variant in self._files})
        self._graders: dict[str, Grader] = {}
        self._records = cache(lambda: {variant: key_record(self._grader(variant).keys) for variant in self._files})
        self.typical = self._grader(next(iter(self._files)))

    def of(self, student: Student) -> Grader:
        variants = self._variants(student)
        return self._grader(variants[0]) if len(variants) == 1 else self.typical

    def grade(self, students: Sequence[Sequence[Submission]]) -> Iterator[Student]:
        takers = Counter(variant for work in students for variant in self._variants(work[0]))
        for work in students:
            variants = self._variants(work[0])
            if len(variants) == 1 and takers[variants[0]] == 1:
                grader = self._grader(variants[0])
                yield checked_for_copying(grader.grade(*work), work, grader, self._records)
            else:
                yield ungraded(work, self.typical.max_score, work[0].fault or self._why_not(work[0], variants))

    def absent(self, students: Sequence[Student]) -> list[str]:
        taken = {variant for student in students for variant in self._variants(student)}
        return [variant for variant in self._files if variant not in taken]

    def cross_check(self) -> CrossCheck:
        return combined([grader.cross_check for grader in self._graders.values()])

    def _grader(self, variant: str) -> Grader:
        if variant not in self._graders:
            self._graders[variant] = Grader(Keys(self._files[variant]))
        return self._graders[variant]

    def _variants(self, student: Student | Submission) -> list[str]:
        """What a student says of themselves does not count where a platform says who they are."""
        return self._roster.find(student.id, *student.identity.aliases)

    def _why_not(self, work: Submission, variants: list[str]) -> str:
        if len(variants) > 1:
            return f"{work.id} could be any of {', '.join(variants)} in {self._folder}."
        if variants:
            return f"The variant for {variants[0]} matches {work.id} and another student too."
        fix = self._roster.hint(work.id)
        if work.identity.source == "Canvas" and not work.identity.listed:
            fix = " This is Canvas's own id. Give --gradebook, which matches it to their other ids."
        return f"{self._folder} has no variant for {work.id}.{fix}"


def graders_for(problem: ProblemLike) -> Graders:
    return VariantGraders(Path(str(problem))) if is_a_folder(problem) else Graders(problem)


def is_a_folder(problem: ProblemLike) -> bool:
    return isinstance(problem, str | PathLike) and Path(problem).is_dir()
