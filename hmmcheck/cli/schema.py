"""Print the JSON Schema of problem files, with which an editor can complete and check them.

Then start a problem file with this line: # yaml-language-server: $schema=problem.schema.json

examples:
  hmmcheck schema > problem.schema.json
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from importlib.resources import files

from hmmcheck.cli.console import ALL_WELL, print_file


def configure(parser: ArgumentParser) -> None:
    """It takes no arguments."""


def run(args: Namespace) -> int:
    print_file(files("hmmcheck").joinpath("problem.schema.json").read_text(encoding="utf-8"))
    return ALL_WELL
