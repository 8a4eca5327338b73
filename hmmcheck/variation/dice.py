"""Chance that is the same on every machine. `random` makes no such promise from one Python to the next."""

from __future__ import annotations

import json
from collections.abc import Sequence
from hashlib import sha256
from itertools import pairwise
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Each roll is the hash of the one before, starting from some words."""

    def __init__(self, *words: str) -> None:
        self._state = json.dumps(words).encode()

    def between(self, low: int, high: int) -> int:
        """A whole number, ends included."""
        self._state = sha256(self._state).digest()
        return low + int.from_bytes(self._state, "big") % (high - low + 1)

    def choice(self, options: Sequence[T]) -> T:
        return options[self.between(0, len(options) - 1)]

    def split(self, total: int, count: int) -> list[int]:
        """Positive whole numbers with a given sum, every such list being equally likely (Floyd's sampling)."""
        cuts: set[int] = set()
        for highest in range(total - count + 1, total):
            cut = self.between(1, highest)
            cuts.add(highest if cut in cuts else cut)
        return [high - low for low, high in pairwise([0, *sorted(cuts), total])]
