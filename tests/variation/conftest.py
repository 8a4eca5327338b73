import itertools

import pytest
from support import write

import hmmcheck


@pytest.fixture
def varied(tmp_path):
    """Vary a problem, given as a file, text or keys, and return the files."""
    runs = itertools.count()

    def vary(problem, count=12, **options):
        folder = tmp_path / f"run{next(runs)}"
        file = write(folder / "problem.yaml", problem) if isinstance(problem, str | dict) else problem
        ids = [f"student-{n:03}" for n in range(count)]
        return list(hmmcheck.vary(file, ids, folder / "variants", **options).written.values())

    return vary
