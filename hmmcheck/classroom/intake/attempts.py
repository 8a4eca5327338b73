"""Which work counts for each student. Where that is in doubt, a person decides."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache

from hmmcheck.classroom.submission import Attempt, Submission
from hmmcheck.errors import HmmcheckError


def by_student(submissions: Sequence[Submission]) -> list[list[Submission]]:
    """The files or rows to grade together, in order of id."""
    handed_in: dict[tuple[bool, str], list[Submission]] = defaultdict(list)
    listed = {each.id.casefold(): each.identity.listed for each in submissions if each.identity.listed}
    for each in sorted(submissions, key=lambda each: (natural(each.id), natural(each.origin))):
        name = each.id.casefold()
        handed_in[name in listed, listed.get(name, name)].append(each)  # two ids may share a row of the gradebook
    owners = {name.casefold(): work for work in handed_in.values() for name in _names(work)}
    attempts = [each.attempt for each in submissions if each.attempt]
    timestamps = cache(lambda form: frozenset(each.submitted for each in attempts if each.form == form))
    counted = []
    for work in handed_in.values():
        try:
            _check_claims(work, owners)
            counted.append(_latest(work, timestamps) if len(work) > 1 else work)
        except HmmcheckError as doubt:
            counted.append([each._replace(fault=str(doubt)) for each in work])
    return counted


def natural(text: str) -> tuple[str, str]:
    """A key that sorts student-2 before student-10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), text.casefold()), text


def _names(work: Sequence[Submission]) -> list[str]:
    return [name for each in work for name in (each.id, *each.identity.aliases)]


def _check_claims(work: list[Submission], owners: dict[str, list[Submission]]) -> None:
    for each in work:
        claimed = each.identity.claimed.casefold()
        if claimed in owners and claimed not in map(str.casefold, _names(work)):
            if each.attempt and any(each.attempt == other.attempt for other in owners[claimed]):
                continue  # another member of the same group
            raise HmmcheckError(
                f"{each.origin}: was handed in by {each.id}, but says that it is by another student, "
                f"{each.identity.claimed}."
            )


def _latest(work: list[Submission], timestamps: Callable[[str], frozenset[str]]) -> list[Submission]:
    """Without the attempts that a later one replaces."""
    forms: dict[str, dict[Attempt, set[str]]] = defaultdict(dict)
    for each in work:
        if each.attempt:
            forms[each.attempt.form][each.attempt] = set(map(str.casefold, each.identity.aliases))
    last: set[Attempt | None] = {None}
    for form, attempts in forms.items():
        places = " and ".join(attempt.place for attempt in list(attempts)[:5])
        if len(aliases := set().union(*attempts.values())) > max(map(len, attempts.values())):
            others = ", ".join(sorted(aliases)[:6])
            raise HmmcheckError(f"{places} have the same id, but seem to be by different people: {others}.")
        try:
            last.add(_last_of(list(attempts), timestamps(form)))
        except HmmcheckError as doubt:
            raise HmmcheckError(f"{places} have the same id, and {doubt} Delete all but one.") from None
    return [each for each in work if each.attempt in last]


def _last_of(attempts: list[Attempt], everyones: frozenset[str]) -> Attempt:
    from hmmcheck.classroom.intake.timestamps import latest

    numbers = [int(each.number) for each in attempts if re.fullmatch("[0-9]{1,9}", each.number)]
    if len(attempts) == 1:
        return attempts[0]
    if len(set(numbers)) == len(attempts):
        return attempts[numbers.index(max(numbers))]
    return attempts[latest([each.submitted for each in attempts], everyones)]
