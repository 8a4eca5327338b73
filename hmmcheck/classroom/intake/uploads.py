"""The files in folders and zips, without the junk that operating systems leave there."""

from __future__ import annotations

import io
import os
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hmmcheck.errors import HmmcheckError
from hmmcheck.files import read_bytes

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

MAX_ZIP_ENTRIES = 50_000
MAX_ZIP_BYTES = 200_000_000
"""Of what is read from one zip, once unpacked, with any zips inside it."""
MAX_INNER_ZIP_BYTES = 20_000_000

RECORD = ".hmmcheck-results.json"
"""It marks a folder of our own results, which is no student's work."""

Opener = Callable[[], AbstractContextManager["ZipFile"]]

_FEW = 100
_JUNK = re.compile(r"(?is)\..*|~\$.*|.*~|#.*#|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|Icon\r|.*:Zone\.Identifier")


class Upload(NamedTuple):
    origin: str
    names: tuple[str, ...]
    """The folders and zips that it lies in, within what was given, and then its own name."""
    read: Callable[[int], bytes]
    """Its content, if that is within a limit. Otherwise it raises `HmmcheckError` with the cause."""

    @property
    def suffix(self) -> str:
        return "".join(self.names[-1].lower().rpartition(".")[1:])


def uploads(path: Path, leave_out: Collection[Path] = ()) -> list[Upload]:
    """Every file at a path, in order. Those left out are the instructor's own, such as the problem file."""
    if not path.exists():
        raise HmmcheckError(f"{path}: there is no such file or folder.")
    if path.is_dir():
        return list(_in_folder(path, (), {each.resolve() for each in leave_out}))
    file = Upload(_text(path), (_text(path.name),), partial(read_bytes, path))
    return _in_zip(file, path, (), _Allowance()) if file.suffix == ".zip" else [file]


def _in_folder(folder: Path, names: tuple[str, ...], leave_out: Collection[Path]) -> Iterator[Upload]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        yield _refused(_text(folder), names or (folder.name,), f"can't be opened: {error.strerror}.")
        return
    own = {each.name for each in leave_out if each.parent == folder.resolve()}
    for entry in entries:
        if _JUNK.fullmatch(entry.name) or entry.name in own:
            continue
        path = folder / entry.name
        file = Upload(_text(entry.path), (*names, _text(entry.name)), partial(read_bytes, path))
        if entry.is_dir(follow_symlinks=False):
            yield from () if os.path.lexists(path / RECORD) else _in_folder(path, file.names, leave_out)
        elif not entry.is_file():
            yield _refused(file.origin, file.names, "is a link to no file, or is not an ordinary file.")
        else:
            yield from _in_zip(file, path, file.names, _Allowance()) if file.suffix == ".zip" else [file]


class _Allowance:
    """What may still be unpacked from a zip."""

    def __init__(self) -> None:
        self.entries, self.bytes = MAX_ZIP_ENTRIES, MAX_ZIP_BYTES


def _in_zip(file: Upload, path: Path | None, names: tuple[str, ...], allowance: _Allowance) -> list[Upload]:
    """The files of a zip, which are unpacked only when they are read. With no path, it lies inside another."""
    from zipfile import ZipFile

    from hmmcheck.classroom.archives import ZIP_FAULTS, entry_name

    try:
        archive = ZipFile(path or io.BytesIO(file.read(MAX_INNER_ZIP_BYTES)))
    except HmmcheckError:
        return [file]  # reading it again gives the cause
    except ZIP_FAULTS:
        return [_refused(file.origin, file.names, "is not a zip file, or is damaged.")]
    if len(archive.filelist) > allowance.entries:
        return [_refused(file.origin, file.names, f"holds more than the limit of {MAX_ZIP_ENTRIES:,} files.")]
    allowance.entries -= len(archive.filelist)
    found: list[Upload] = []
    stays_open = not path or len(archive.filelist) > _FEW  # every student's zip at once would be too many open files

    def opened() -> AbstractContextManager[ZipFile]:
        return ZipFile(path) if path and not stays_open else nullcontext(archive)

    if not stays_open:
        archive.close()
    for entry in sorted(archive.filelist, key=lambda entry: entry.filename):
        inside = [name for name in re.split(r"[/\\]", _text(entry_name(entry))) if name not in (".", "..")]
        if not inside or not inside[-1] or any(map(_JUNK.fullmatch, inside)):
            continue
        origin = "/".join([file.origin, *inside])
        each = Upload(origin, (*names, *inside), partial(_read_entry, opened, entry, origin, allowance))
        found += _in_zip(each, None, each.names, allowance) if each.suffix == ".zip" and path else [each]
    return found or [_refused(file.origin, file.names, "holds no files.")]


def _read_entry(opened: Opener, entry: ZipInfo, origin: str, allowance: _Allowance, limit: int) -> bytes:
    from hmmcheck.classroom.archives import ZIP_FAULTS, unpacked

    if entry.file_size > limit:
        raise HmmcheckError(f"{origin}: is larger than the limit of {limit / 1e6:g} MB.")
    if entry.file_size > allowance.bytes:
        past = f"is past the limit of {MAX_ZIP_BYTES / 1e6:g} MB unpacked from one zip"
        raise HmmcheckError(f"{origin}: {past}. Unzip it, and grade the folder.")
    allowance.bytes -= entry.file_size
    try:
        with opened() as archive:
            return unpacked(archive, entry)
    except ZIP_FAULTS:
        raise HmmcheckError(f"{origin}: is damaged, has a password, or is compressed in an unusual way.") from None


def _refused(origin: str, names: tuple[str, ...], cause: str) -> Upload:
    def refuse(limit: int) -> bytes:
        raise HmmcheckError(f"{origin}: {cause}")

    return Upload(origin, names, refuse)


def _text(name: object) -> str:
    """A file's name as it would be typed: a Mac keeps accents apart, and a name need not be Unicode at all."""
    return unicodedata.normalize("NFC", str(name).encode(errors="replace").decode())
