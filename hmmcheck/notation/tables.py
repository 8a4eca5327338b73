"""A column or table written whole, such as `[[2/5, 3/5], [3/4, 1/4]]`, split into its entries."""

from __future__ import annotations

import re
from math import prod

from hmmcheck.errors import Unreadable
from hmmcheck.notation.cursor import compiled, plain

# Loosest first. A comma with no space after it comes late, since it may be a decimal comma.
_SEPARATORS = (r"\\\\", r";", r",?[ \t]*\n", r"&", r",\s", r"\t", r",", r"\s+", r"(?<=\])(?=\[)")
_WRAPPER = (
    r"\\begin\{\w+\}(?:\{[lcr|]+\})?|\\end\{\w+\}|\\\\\s*(?=\\end)"
    r"|^\s*(?:np\.)?array|(?<=[\])])\s*\^\s*\{?(?:T|\\top)\}?\s*$"
)
_MAX_DEPTH = 6


def split_table(text: str, shape: tuple[int, ...]) -> list[str]:
    """The entries of a table, row by row. The separators are those that give it the shape it must have."""
    body = re.sub(_WRAPPER, " ", text) if len(shape) == 1 or "^" not in text[-8:] else text
    if (entries := _entries(body, shape)) is None:
        *rows, columns = shape
        wanted = f"{' by '.join(map(str, rows))} rows of {columns} entries" if rows else f"{columns} entries"
        example = "[[a, b], [c, d]]" if rows else "[a, b]"
        raise Unreadable(f"Expected {wanted} here, written as in {example}.", text)
    return entries


def split_list(text: str) -> list[str]:
    """The entries of a vector of any length."""
    inside = _unbracketed(re.sub(_WRAPPER, " ", text))
    return next(
        (pieces for separator in ("[,;&]", r"\\\\|\s+") if len(pieces := _split(inside, separator)) > 1), [inside]
    )


def _entries(text: str, shape: tuple[int, ...]) -> list[str] | None:
    if not shape:
        entry = text.strip()
        return [_unbracketed(entry) if entry.startswith("[") else entry]
    if shape[0] == 1 and (only := _entries(_unbracketed(text), shape[1:])):
        return only
    for _ in range(_MAX_DEPTH):
        for separator in _SEPARATORS:
            if len(pieces := _split(text, separator)) == shape[0]:
                rows = [_entries(piece, shape[1:]) for piece in pieces]
                if None not in rows:
                    return [entry for row in rows for entry in row or []]
        if (inside := _unbracketed(text)) == text:
            break
        text = inside
    # All on one line with no rows marked. Rows that are marked must be the right ones.
    return _entries(text, (prod(shape),)) if len(shape) > 1 and not re.search(r"[\[;\n]|\\\\", text) else None


def _split(text: str, separator: str) -> list[str]:
    """The pieces between the separators that no bracket encloses."""
    text = text.strip()
    pieces, depth, start = [], 0, 0
    for found in compiled(rf"({separator})|[(\[{{]|[)\]}}]").finditer(plain(text)):
        if found[1] is None:
            depth += 1 if found[0] in "([{" else -1
        elif depth == 0:
            pieces.append(text[start : found.start()])
            start = found.end()
    pieces.append(text[start:])
    if separator == r"\s+":
        return [piece for piece in pieces if piece] if "," not in "".join(piece[-1:] for piece in pieces) else [text]
    return pieces[:-1] if len(pieces) > 1 and not pieces[-1].strip() else pieces


def _unbracketed(text: str) -> str:
    """Text without the one pair of brackets that encloses all of it, if there is one."""
    view, depth = plain(text), 0
    first, last = len(view) - len(view.lstrip()), len(view.rstrip()) - 1
    if view[first : first + 1] not in ("(", "[", "{", "<", "⟨") or view[last] not in ")]}>⟩":
        return text
    for found in re.finditer(r"[(\[{]|[)\]}]", view[first + 1 : last]):
        depth += 1 if found[0] in "([{" else -1
        if depth < 0:
            return text
    return text[first + 1 : last]
