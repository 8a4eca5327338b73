"""The job of verifying: each claim goes before the judge that grades students."""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from hmmcheck.errors import Undefined, Unreadable
from hmmcheck.files import read_text
from hmmcheck.formula.digits import approximate_text, exact_text
from hmmcheck.formula.real import Exact
from hmmcheck.judging.judge import judge_claims
from hmmcheck.judging.judgement import Ask
from hmmcheck.judging.messages import TO_AUTHOR, Explainer
from hmmcheck.notation.statements import logical_lines, read_statement
from hmmcheck.problem.load import ProblemLike
from hmmcheck.problem.problem import Claim, Verdict, qualified
from hmmcheck.solution.crosscheck import CrossCheck
from hmmcheck.solution.key import Key, Keys
from hmmcheck.solution.steps import key_text


class Checked(NamedTuple):
    file: str
    line: int
    quantity: str
    written: str
    verdict: Verdict
    expected: str
    mistakes: tuple[str, ...] = ()
    message: str = ""

    @property
    def holds(self) -> bool:
        return self.verdict in ("exact", "rounded")


class Unchecked(NamedTuple):
    file: str
    line: int
    text: str
    reason: str


class Verification(NamedTuple):
    claims: tuple[Checked, ...]
    unchecked: tuple[Unchecked, ...]
    cross_check: CrossCheck

    @property
    def needs_a_person(self) -> bool:
        return not (self.claims and self.cross_check.agrees and all(claim.holds for claim in self.claims))

    def as_json(self) -> dict[str, Any]:
        return {
            "claims": [claim._asdict() for claim in self.claims],
            "unchecked": [each._asdict() for each in self.unchecked],
            "cross_check": self.cross_check.as_json(),
        }


def verify(problem: ProblemLike, handout: str | PathLike[str] | None = None) -> Verification:
    """Check the claims in a problem's own file, or those in a handout."""
    keys = Keys(problem)
    claims = {part: list(key.problem.claims) for part, key in keys.items()}
    unchecked = []
    if handout is not None:
        claims = {part: [] for part in keys}
        for line, text in logical_lines(read_text(Path(handout))):
            try:
                part, said = keys.resolve(
                    text, lambda each, key: read_statement(each, key.vocabulary), lambda pairs: dict(pairs)
                )
                claims[part] += [Claim(line, cell, answer) for cell, answer in said]
            except Unreadable as fault:
                unchecked.append(Unchecked(str(handout), line, text, fault.reason))
    checked = [
        each for part, key in keys.items() for each in _check(part, key, claims[part], str(handout or key.problem.file))
    ]
    return Verification(tuple(sorted(checked, key=lambda each: each[:2])), tuple(unchecked), keys.cross_check())


def _check(part: str, key: Key, claims: list[Claim], file: str) -> list[Checked]:
    solution, explainer = key.solution, Explainer(key.solution, TO_AUTHOR)
    checked, defined = [], []
    for line, cell, answer in claims:
        try:
            solution.value(cell)
            defined.append(Claim(line, cell, answer))
        except Undefined as fault:
            checked.append(
                Checked(file, line, qualified(part, cell), answer.text, "wrong", "undefined", (), str(fault))
            )
    judgements = judge_claims(solution, [(cell, answer) for _, cell, answer in defined])
    for (line, cell, answer), judgement in zip(defined, judgements, strict=True):
        value = solution.value(cell)
        expected = (
            exact_text(value) or approximate_text(value) if isinstance(value, Exact) else key_text(solution, cell)
        )
        message = explainer.message(cell, answer, Ask(), judgement)
        checked.append(
            Checked(
                file, line, qualified(part, cell), answer.text, judgement.verdict, expected, judgement.mistakes, message
            )
        )
    return checked
