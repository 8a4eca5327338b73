"""The unknowns that a problem's entries may use, and values of them at which the model is a true one."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction

from yaml import Node

from hmmcheck.formula.symbolic import Point, Space, Symbolic
from hmmcheck.notation.answers import read_number
from hmmcheck.notation.vocabulary import Vocabulary
from hmmcheck.problem.source import Fault, Source, items, text

MAX_UNKNOWNS = 6
MAX_STEPS_WITH_UNKNOWNS = 60

_SAMPLES = 3
_TAKEN = ("e", "ln", "log", "exp", "max", "min", "lse", "sqrt", "inf", "or")


def read_space(source: Source, node: Node) -> Space:
    fields = source.fields(node, "parameters")
    if not 0 < len(fields) <= MAX_UNKNOWNS:
        raise Fault(node, f"parameters names from 1 to {MAX_UNKNOWNS} unknowns, as in {{p: [0, 1]}}.")
    ranges = {}
    for name, value in fields.items():
        if not re.fullmatch(r"[A-Za-zα-ω]+(?:_?[0-9]+)?", name) or name in _TAKEN:
            raise Fault(value, f"{name} can't name an unknown. Use letters, such as p, q2 or theta.")
        ends = [read_number(text(end, "An end of a range"), Vocabulary()).value for end in items(value, name)]
        match ends:
            case [Fraction() as low, Fraction() as high] if low < high:
                ranges[name] = low, high
            case _:
                raise Fault(value, f"The range of {name} is two numbers, the lower first, such as [0, 1].")
    return Space(ranges)


def is_a_probability(value: Symbolic) -> bool:
    """Throughout its unknown's range. With several, as in 1 - p - q, the ranges may also cover impossible values."""
    space, [piece] = value.space, value.pieces
    if len(names := space.varying([piece])) > 1:
        return True
    return all(0 <= space.at(piece, point) <= 1 for point in space.stretches(names[0], [piece, piece - 1])[0])


def sample_points(space: Space, probabilities: Iterable[Symbolic], node: Node) -> tuple[Point, ...]:
    """A few values of the unknowns with nothing special about them, the same in every run."""
    entries, points = set(probabilities), []
    for point in _candidates(space):
        if all(0 < entry.at(point) < 1 for entry in entries):
            points.append(point)
        if len(points) == _SAMPLES:
            return tuple(points)
    raise Fault(node, "Hardly any values in these ranges make every entry a probability. Narrow the ranges.")


def _candidates(space: Space) -> Iterator[Point]:
    from random import Random

    draw, prime = Random(0).random, 1_000_000_007
    for _ in range(20_000):
        shares = (Fraction(1 + int(draw() * (prime - 1)), prime) for _ in space.ranges)
        yield {
            name: low + (high - low) * share
            for (name, (low, high)), share in zip(space.ranges.items(), shares, strict=True)
        }
