"""Print one of the problems that come with hmmcheck, to start your own from. With no name, list them.

examples:
  hmmcheck new
  hmmcheck new recitation7 > problem.yaml
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from hmmcheck.cli.console import ALL_WELL, print_file
from hmmcheck.files import read_text
from hmmcheck.problem.examples import example, examples, title_of


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("example", metavar="EXAMPLE", nargs="?", help="a name from the list")


def run(args: Namespace) -> int:
    if args.example:
        print_file(read_text(example(args.example)))
        return ALL_WELL
    shipped = examples()
    width = max(map(len, shipped))
    for name, file in shipped.items():
        print(f"{name:{width}}  {title_of(file)}")
    print("\nStart from one with: hmmcheck new NAME > problem.yaml")
    return ALL_WELL
