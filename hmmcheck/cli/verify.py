"""Check the numbers that a problem file claims, or those that a handout prints.

examples:
  hmmcheck verify problem.yaml
  hmmcheck verify problem.yaml claims.txt --json
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from hmmcheck.cli.console import ALL_WELL, NEEDS_A_PERSON, add_json, add_problem, counted, print_json
from hmmcheck.handouts.verification import verify


def configure(parser: ArgumentParser) -> None:
    add_problem(parser)
    parser.add_argument("handout", metavar="HANDOUT", nargs="?", help="by default, the problem's own claims")
    add_json(parser)


def run(args: Namespace) -> int:
    report = verify(args.problem, args.handout)
    if args.json:
        print_json(report.as_json())
    else:
        faulty = [claim for claim in report.claims if not claim.holds]
        for claim in faulty:
            print(f"{claim.file}:{claim.line}: {claim.verdict}: {claim.quantity}. {claim.message}")
        for each in report.unchecked:
            print(f"{each.file}:{each.line}: unchecked: {each.reason}")
        print(f"Checked {counted(len(report.claims), 'claim')}: {len(faulty)} to correct.")
        print(report.cross_check)
    return NEEDS_A_PERSON if report.needs_a_person else ALL_WELL
