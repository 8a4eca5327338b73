"""Grade submissions, with credit for working that follows from an earlier slip.

examples:
  hmmcheck grade problem.yaml submissions/
  hmmcheck grade problem.yaml answers.txt --json
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from hmmcheck.classroom.grading import grade
from hmmcheck.cli.console import ALL_WELL, NEEDS_A_PERSON, add_json, add_problem, print_json


def configure(parser: ArgumentParser) -> None:
    add_problem(parser)
    parser.add_argument("submissions", metavar="SUBMISSION", nargs="+", help="answer files, or folders of them")
    add_json(parser)


def run(args: Namespace) -> int:
    grades = grade(args.problem, *args.submissions)
    if args.json:
        print_json(grades.as_json())
    else:
        for student in grades.students:
            score = "review" if student.score is None else f"{float(student.score):g} / {float(student.max_score):g}"
            print(f"{student.id}: {score} {student.message}")
            for mark in student.answers:
                if mark.message:
                    print(f"  {mark.quantity}: {mark.verdict}. {mark.message}")
        print(grades.cross_check)
    return NEEDS_A_PERSON if any(student.needs_a_person for student in grades.students) else ALL_WELL
