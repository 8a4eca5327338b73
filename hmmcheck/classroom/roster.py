"""Finding a student in a list that may know them by another id."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping


class Roster:
    def __init__(self, people: Mapping[str, Iterable[str]]) -> None:
        """Each person comes with every id that they go by."""
        self._by_id: dict[str, set[str]] = defaultdict(set)
        self._by_login: dict[str, set[str]] = defaultdict(set)
        self._lookalikes: dict[str, str] = {}
        for person, ids in people.items():
            for each in filter(None, ids):
                self._by_id[each.casefold()].add(person)
                self._by_login[_login(each)].add(person)
                self._lookalikes[as_a_number(each)] = each

    def find(self, *ids: str) -> list[str]:
        """Everyone who goes by any of some ids, in any letter case. Failing that, `ada@uni.example` is `ada`."""
        found = {person for each in ids for person in self._by_id.get(each.casefold(), ())}
        if not found:
            for each in ids:
                found.update((self._by_id if "@" in each else self._by_login).get(_login(each), ()))
        return sorted(found)

    def hint(self, unknown: str) -> str:
        """A sentence for an id that a spreadsheet seems to have changed. It is only a guess, so nothing rests on it."""
        like = self._lookalikes.get(as_a_number(unknown))
        return f" It may be {like}, since spreadsheets drop zeros from ids." if like and like != unknown else ""


def _login(address: str) -> str:
    return address.casefold().partition("@")[0]


def as_a_number(text: str) -> str:
    """What a spreadsheet leaves of an id."""
    return re.sub(r"^0+|\.0+$", "", text)
