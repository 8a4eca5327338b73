"""Reading from zip files, in memory and never past the size that they declare."""

from __future__ import annotations

import zlib
from contextlib import suppress
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

ZIP_FAULTS = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)
"""What `zipfile` raises for a file that is damaged or has a password."""


def entry_name(entry: ZipInfo) -> str:
    """A Mac writes names in UTF-8 without saying so, and `zipfile` then takes them for DOS's."""
    with suppress(UnicodeError):
        return entry.filename.encode("cp437").decode()
    return entry.filename


def unpacked(archive: ZipFile, entry: ZipInfo) -> bytes:
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others are unpacked without bound
        raise BadZipFile("unusual compression")
    with archive.open(entry) as file:
        return file.read(entry.file_size + 1)
