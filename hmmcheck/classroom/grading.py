"""The job of grading a class."""

from __future__ import annotations

from os import PathLike
from pathlib import Path

from hmmcheck.classroom.grader import Grader
from hmmcheck.classroom.results import Grades
from hmmcheck.classroom.submission import open_submission
from hmmcheck.errors import HmmcheckError
from hmmcheck.problem.load import ProblemLike
from hmmcheck.solution.key import Keys


def grade(problem: ProblemLike, *submissions: str | PathLike[str]) -> Grades:
    """Grade some files, or folders of them."""
    grader = Grader(Keys(problem))
    files: list[Path] = []
    for path in map(Path, submissions):
        if not path.exists():
            raise HmmcheckError(f"{path}: there is no such file or folder.")
        files += sorted(file for file in path.rglob("[!.]*") if file.is_file()) if path.is_dir() else [path]
    return Grades(tuple(grader.grade(open_submission(file, grader.keys)) for file in files), grader.cross_check)
