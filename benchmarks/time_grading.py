"""The whole `grade --json` command on a simulated class, beside scripts that only compare answers with the key.

The problem is recitation7, asked for 37 numbers: the model, alpha, beta, the likelihood, the posteriors and omega.
Of 2,000 students, 40% get one cell wrong by a random amount and work on from it, so hardly two slips are alike. A
student writes fractions (some not reduced) or decimals of 3 to 6 figures (some as .015 or 1.5e-02), and three in ten
of the latter work on from their rounded values. Only forms that `parse_expr` reads are used. The class is handed in
once as a folder of files and once as a CSV.

Math-Verify is timed only if it is installed. It grades 1 student and then 41, and the difference is scaled to 2,000.
The last figure sets 20,000 students beside ten runs of 2,000, and gives the peak memory.
"""

from __future__ import annotations

import csv
import json
import random
import sys
from collections.abc import Iterator
from fractions import Fraction as F
from importlib.util import find_spec
from pathlib import Path

import yaml
from timing import HMMCHECK, ROOT, Figure, command, side_by_side

STUDENTS, SAMPLE = 2000, 40
PEER = (sys.executable, Path(__file__).with_name("peers") / "grade_by_comparing.py")

STATES, WORDS, SENTENCE = "CD", ("win", "league", "Liverpool"), ("Liverpool", "win", "league")
MODEL = {
    "initial(C)": F(3, 5),
    "initial(D)": F(2, 5),
    "transition(C,C)": F(2, 5),
    "transition(C,D)": F(3, 5),
    "transition(D,C)": F(3, 4),
    "transition(D,D)": F(1, 4),
    **{f"emission(C,{word})": F(eighths, 8) for word, eighths in zip(WORDS, (4, 3, 1), strict=True)},
    **{f"emission(D,{word})": F(sixths, 6) for word, sixths in zip(WORDS, (1, 1, 4), strict=True)},
}
PEAK_MEMORY = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == 'darwin' else 1024))"
)


def worked(write) -> dict[str, F]:
    """Every cell in turn. `write(name, value)` gives the value that later cells are worked from."""
    v: dict[str, F] = {}

    def put(name: str, value: F) -> None:
        v[name] = write(name, value)

    for name, value in MODEL.items():
        put(name, value)
    for table, fold in (("alpha", sum), ("omega", max)):
        for t, word in enumerate(SENTENCE, 1):
            for j in STATES:
                ways = (v[f"{table}_{t - 1}({k})"] * v[f"transition({k},{j})"] for k in STATES)
                put(f"{table}_{t}({j})", v[f"emission({j},{word})"] * (fold(ways) if t > 1 else v[f"initial({j})"]))
    put("likelihood", sum(v[f"alpha_3({j})"] for j in STATES))
    for t in (3, 2, 1):
        for j in STATES:
            ways = (
                v[f"transition({j},{k})"] * v[f"emission({k},{SENTENCE[t]})"] * v[f"beta_{t + 1}({k})"] for k in STATES
            )
            put(f"beta_{t}({j})", sum(ways) if t < 3 else F(1))
    for t in (1, 2, 3):
        for j in STATES:
            put(f"posterior_{t}({j})", v[f"alpha_{t}({j})"] * v[f"beta_{t}({j})"] / v["likelihood"])
    return v


KEY = worked(lambda name, value: value)
CARRIED_ON = [name for name in KEY if not name.startswith(("posterior", "beta_3", "omega_3"))]


def sheet(number: int) -> dict[str, str]:
    rng, typed = random.Random(number), {"student": f"student-{number}"}
    slip = rng.choice(CARRIED_ON) if number % 5 < 2 else None
    in_fractions, figures, rounds = rng.random() < 0.35, rng.randint(3, 6), rng.random() < 0.3

    def write(name: str, value: F) -> F:
        if name == slip:
            value *= F(rng.choice([*range(40, 95), *range(106, 130)]), 100)
        style = rng.random()
        if in_fractions:
            times = rng.randint(2, 5) if style < 0.15 else 1
            typed[name] = f"{value.numerator * times}/{value.denominator * times}"
            return value
        decimal = f"{float(value):.{figures}g}"
        typed[name] = f"{float(value):.{figures - 1}e}" if style < 0.1 else decimal.lstrip("0" * (style < 0.25))
        return F(decimal) if rounds else value

    worked(write)
    return typed


def write_class(scratch: Path, size: int) -> dict[str, Path]:
    folder, table, sheets = scratch / f"class-{size}", scratch / f"class-{size}.csv", list(map(sheet, range(size)))
    folder.mkdir()
    for each in sheets:
        (folder / f"{each['student']}.txt").write_text("".join(f"{name} = {text}\n" for name, text in each.items()))
    with table.open("w", newline="") as file:
        csv.writer(file).writerows([sheets[0], *(each.values() for each in sheets)])
    return {"a folder": folder, "a class table": table}


def write_problem(scratch: Path) -> tuple[Path, Path]:
    problem = yaml.load((ROOT / "problems" / "recitation7.yaml").read_text(encoding="utf-8"), yaml.BaseLoader)
    problem["questions"] = ["initial", "transition", "emission", "alpha", "likelihood", "beta", "posterior", "omega"]
    (scratch / "problem.yaml").write_text(yaml.safe_dump(problem))
    (scratch / "key.json").write_text(json.dumps({name: str(value) for name, value in KEY.items()}))
    return scratch / "problem.yaml", scratch / "key.json"


def figures(scratch: Path) -> Iterator[Figure]:
    problem, key = write_problem(scratch)
    for form, path in write_class(scratch, STUDENTS).items():
        grade = command(*HMMCHECK, "grade", problem, path, "--json")
        scores = [student["score"] for student in json.loads(grade())["students"]]
        expected = [len(KEY) - (number % 5 < 2) for number in range(STUDENTS)]
        assert sum(score == due for score, due in zip(scores, expected, strict=True)) >= 0.99 * STUDENTS
        ours, theirs = side_by_side(grade, command(*PEER, "parse_expr", key, path), rounds=3)
        yield Figure(f"`grade`, {STUDENTS:,} students in {form}", "comparing with `parse_expr`", ours, theirs, 10)
    if find_spec("math_verify"):
        samples = (write_class(scratch, size)["a class table"] for size in (1, 1 + SAMPLE))
        one, more = side_by_side(*(command(*PEER, "math_verify", key, path) for path in samples), rounds=3)
        theirs = one + (more - one) * (STUDENTS - 1) / SAMPLE
        yield Figure(f"`grade`, {STUDENTS:,} students in {form}", "Math-Verify, scaled from a sample", ours, theirs, 30)
    tenfold = (*HMMCHECK, "grade", problem, write_class(scratch, 10 * STUDENTS)[form], "--json")
    peak = int(command(sys.executable, "-c", PEAK_MEMORY, *tenfold)()) / 1e6
    large, usual = side_by_side(command(*tenfold), grade, rounds=3)
    yield Figure(
        f"`grade`, {10 * STUDENTS:,} students ({peak:,.0f} MB)", f"ten runs of {STUDENTS:,}", large, 10 * usual, 1
    )
