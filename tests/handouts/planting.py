"""Wrong numbers planted in a handout that is right, one at a time."""

import re

_NUMBER = re.compile(r"(?<![\w.])\d*\.\d+|(?<=frac\{)\d+(?=\}\{\d+\})|(?<![\w.^])\d+(?=/\d)")
_NOT_PRINTED = re.compile(r"aside|data:image|\\(?:draw|node|fill|path|useas|renewc|begin\{tikz|use|set|doc)|Source|p\{")


def planted(text, rng):
    """Each line's number, with the text in which one number on that line is changed by more than any rounding."""
    lines = text.split("\n")
    for row, line in enumerate(lines):
        for found in () if _NOT_PRINTED.search(line) else _NUMBER.finditer(line):
            wrong = line[: found.start()] + _changed(found[0], rng) + line[found.end() :]
            yield row + 1, "\n".join([*lines[:row], wrong, *lines[row + 1 :]])


def _changed(number, rng):
    """One of the first two significant digits moves by at least 2."""
    digits = [at for at, each in enumerate(number) if each.isdigit()]
    significant = [at for at in digits if number[: at + 1].strip("0.")] or digits[-1:]
    at = rng.choice(significant[:2])
    return number[:at] + rng.choice([d for d in "123456789" if abs(int(d) - int(number[at])) > 1]) + number[at + 1 :]
