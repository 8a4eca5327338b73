import re

import pytest
from support import PROBLEMS, write

import hmmcheck

NUMBER = r"(?<![\w.])\d*\.\d+|(?<=frac\{)\d+(?=\}\{\d+\})|(?<![\w.^])\d+(?=/\d)"
NOT_ABOUT_THE_PROBLEM = r"aside|data:image|\\(?:draw|node|fill|path|useas|renewc|begin\{tikz|use|set|doc)|Source|p\{"


@pytest.fixture
def check(tmp_path, monkeypatch):
    """Verify some text as a handout about a shipped problem."""
    monkeypatch.chdir(tmp_path)

    def run(text, suffix=".tex", problem="recitation7"):
        problem = PROBLEMS / f"{problem}.yaml" if isinstance(problem, str) else problem
        return hmmcheck.verify(problem, write(f"handout{suffix}", text))

    return run


@pytest.fixture
def planted():
    """Each number of a text in turn, changed by more than any rounding: its line, and the text with that change."""

    def changed(number, rng):
        digits = [at for at, each in enumerate(number) if each.isdigit()]
        at = rng.choice([at for at in digits if number[: at + 1].strip("0.")][:2] or digits[-1:])
        return (
            number[:at] + rng.choice([d for d in "123456789" if abs(int(d) - int(number[at])) > 1]) + number[at + 1 :]
        )

    def plant(text, rng, where=lambda before, after: True):
        lines = text.split("\n")
        for row, line in enumerate(lines):
            for found in () if re.search(NOT_ABOUT_THE_PROBLEM, line) else re.finditer(NUMBER, line):
                before, after = line[: found.start()], line[found.end() :]
                if where(before, after):
                    yield row + 1, "\n".join([*lines[:row], before + changed(found[0], rng) + after, *lines[row + 1 :]])

    return plant
