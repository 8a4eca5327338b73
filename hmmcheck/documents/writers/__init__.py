"""A writer for each format, whose `write(document)` gives the file's bytes, and the little that they share."""

from __future__ import annotations

import re
import unicodedata
from functools import cache
from pathlib import Path
from urllib.parse import quote

from hmmcheck.documents.tree import Cell, Tone

BARS: dict[Tone, str] = {"good": "2E7D4F", "partial": "B7791F", "bad": "B3372F", "muted": "8A8F98"}
_TINTS: dict[Tone, str] = {"good": "DFF2E3", "partial": "FDF0CF", "bad": "F9D9D6", "muted": "EEEFF1"}
_HOTTEST = (0xEE, 0x7F, 0x4B)  # light enough for black text
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")


@cache
def resource(name: str) -> str:
    """A template that lies beside the writers."""
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def fill(cell: Cell) -> str | None:
    """A cell's background, as six hexadecimal digits."""
    if cell.heat is None:
        return _TINTS[cell.tone] if cell.tone else None
    heat = min(max(cell.heat, 0), 1)
    return "".join(f"{round(255 + heat * (channel - 255)):02X}" for channel in _HOTTEST)


def printable(text: str) -> str:
    """Text with its accents composed and its control characters made spaces."""
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub(" ", text.replace("\r\n", "\n")))


def address(target: str) -> str | None:
    """A link's target with nothing left in it that any format treats specially, or None if it could run code."""
    scheme = re.match(r"([^/?#]*):", target)
    if scheme and scheme[1].lower() not in ("http", "https", "mailto"):
        return None
    return quote(target, safe="/:?#@&=+%,;", errors="replace")


def described(character: str) -> str:
    """A character as an error message names it."""
    return f"'{character}' (U+{ord(character):04X}, {unicodedata.name(character, 'unnamed').lower()})"


def decimal(length: float) -> str:
    """A length to two places, with no needless zeros."""
    return f"{round(length, 2) + 0:g}"
