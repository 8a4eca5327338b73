"""A best state or path when the numbers hold unknowns: one answer throughout, or one for each range of an unknown."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any

from hmmcheck.errors import Undefined
from hmmcheck.formula.cell import Cell, Tags
from hmmcheck.formula.symbolic import Piece, Point, Space, Symbolic, greatest
from hmmcheck.models.ties import Case, Cases, Ties, Walk


def choose(
    space: Space,
    cell: Cell,
    walk: Walk | None,
    worth: Callable[[Cell], dict[Tags, Any]],
    ties_at: Callable[[Point], Ties],
) -> Ties | Cases:
    """`worth` gives what each option of a choice is worth, and `ties_at` the answer at values of the unknowns."""
    contests: list[Sequence[Piece]] = []

    def possible(choice: Cell) -> list[Tags]:
        values = worth(choice)
        best = _pieces(space, greatest(values.values()))
        options = [option for option, value in values.items() if set(_pieces(space, value)) & set(best)]
        if any(values[option] != values[options[0]] for option in options):
            contests.append(best)
        return options

    ties = walk.ties(possible) if walk else Ties.among(possible(cell))
    differences = [a - b for pieces in contests for a, b in combinations(pieces, 2)]
    if not (names := space.varying(differences)):
        return ties
    if len(names) > 1:
        raise Undefined(f"It depends on {' and '.join(names)}, and ranges can be given for only one unknown.")
    points, cuts = space.stretches(names[0], differences)
    cases: list[Case] = []
    for point, low, high in zip(points, cuts, cuts[1:], strict=False):
        ties = ties_at(point)
        if cases and (cases[-1].ties.best, cases[-1].ties.count) == (ties.best, ties.count):
            cases[-1] = cases[-1]._replace(high=_root(*high))
        else:
            cases.append(Case(_root(*low), _root(*high), ties))
    return Cases(names[0], cases) if len(cases) > 1 else cases[0].ties


def _pieces(space: Space, value: Any) -> Sequence[Piece]:
    return value.pieces if isinstance(value, Symbolic) else [space.piece(value)] if hasattr(value, "numerator") else []


def _root(interval: tuple[Any, Any], polynomial: Any) -> Any:
    """The one root of a polynomial in an interval, as a sympy number."""
    return next(root for root in polynomial.real_roots() if interval[0] <= root <= interval[1])
