"""Handouts that are right must be clean, and a wrong number planted in one must be found on its line."""

import random
import re
import subprocess
from pathlib import Path

import pytest
from support import PROBLEMS, SHIPPED

import hmmcheck

STYLES = sorted(Path(__file__).with_name("styles").glob("*.*.*"))
"""Each is named after its problem. Its numbers were worked out apart from hmmcheck, and `aside` marks the others."""


def problem_of(style):
    own = style.with_name(f"{style.name.split('.')[0]}.yaml")
    return hmmcheck.load(own if own.exists() else PROBLEMS / own.name)


@pytest.mark.parametrize("style", STYLES, ids=lambda path: path.name)
def test_every_planted_number_is_flagged_alone_and_patched(style, check, planted):
    problem = problem_of(style)
    text, handout = style.read_text(encoding="utf-8"), Path(f"handout{style.suffix}")
    assert not check(text, style.suffix, problem).needs_a_person
    cases = list(planted(text, random.Random(1)))
    assert len(cases) > 30
    for line, wrong in cases:
        report = check(wrong, style.suffix, problem)
        assert {fault.line for fault in report.faults} == {line}, wrong.split("\n")[line - 1]
        subprocess.run(["patch", "-s", "-p1"], input=report.patch(), check=True)
        assert re.sub(r"[\d.]", "", handout.read_text(encoding="utf-8")) == re.sub(r"[\d.]", "", wrong)
        assert not hmmcheck.verify(problem, handout).faults, wrong.split("\n")[line - 1]


def is_a_result(before, after):
    """Whether a number stands alone after a sign or in a table's cell."""
    opens = re.search(r"(?:= |approx |\| \$|& \$)(?:\\boxed\{)?-?(?:\\d?frac\{)?$", before)
    return opens and re.match(r"(?:\}\{\d+\})?\}?(?:$| \\\\$|\$ [&|\\]| = | \\approx)", after)


@pytest.mark.parametrize("suffix", [".tex", ".md"])
@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_our_own_solutions_are_clean_and_a_changed_result_is_caught(path, suffix, check, planted):
    problem, rng = hmmcheck.load(path), random.Random(path.stem)
    hmmcheck.sheet(problem, sheet := Path(f"sheet{suffix}"), solutions=True)
    text = sheet.read_text(encoding="utf-8")
    report = check(text, suffix, problem)
    assert report.claims
    assert report.faults == []
    cases = list(planted(text, rng, is_a_result))
    for line, wrong in rng.sample(cases, min(4, len(cases))):
        assert line in {fault.line for fault in check(wrong, suffix, problem).faults}, wrong.split("\n")[line - 1]


@pytest.mark.parametrize("style", STYLES, ids=lambda path: path.name)
def test_mangled_markup_gets_a_report_or_a_refusal(style, check):
    rng, text = random.Random(2), style.read_text(encoding="utf-8")
    problem = problem_of(style)
    pieces = re.findall(r"\\[a-z]+(?:\{\w+\*?\})?|[\d.]+|\s+|.", text)
    reports = 0
    for _ in range(25):
        mangled = [
            rng.choice(["", piece * 2, rng.choice(pieces)]) if rng.random() < 0.04 else piece for piece in pieces
        ]
        try:
            report = check("".join(mangled), style.suffix, problem)
        except hmmcheck.HmmcheckError:
            continue
        assert all(1 <= claim.line <= "".join(mangled).count("\n") + 1 for claim in report.claims)
        assert report.patch() == b"" or report.faults
        reports += 1
    assert reports > 20
