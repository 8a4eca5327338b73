"""What every command shares: exit statuses, common arguments and standard output."""

from __future__ import annotations

import codecs
import sys
import unicodedata
from argparse import ArgumentParser
from io import TextIOWrapper

ALL_WELL, NEEDS_A_PERSON, BAD_CALL = 0, 1, 2

_IN_ASCII = {"·": "*", "≈": "~", "…": "...", "─": "-", "━": "-"}


def add_problem(parser: ArgumentParser, what: str = "a problem file or a homework file") -> None:
    parser.add_argument("problem", metavar="PROBLEM", help=what)


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object instead of text")


def print_json(report: object) -> None:
    import json

    print(json.dumps(report, check_circular=False))


def print_file(content: str) -> None:
    """Print what is meant to be saved with `>`. It goes out as UTF-8, so that no name in it is changed."""
    if isinstance(sys.stdout, TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    print(content, end="")


def spell_out_what_cannot_be_shown() -> None:
    """On a console that isn't UTF-8, print α₂ as alpha2 rather than fail."""
    codecs.register_error("hmmcheck", _spelled_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="hmmcheck")


def _spelled_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    greek = unicodedata.name(character, "").partition("GREEK SMALL LETTER ")[2].lower()
    nearest = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _IN_ASCII.get(character) or greek or nearest or "?", error.start + 1
