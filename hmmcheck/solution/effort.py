"""A quick refusal of a problem whose exact solution would take too long or fill too many pages."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import lcm, log10

from hmmcheck.errors import Undefined
from hmmcheck.formula.tree import Formula
from hmmcheck.models.chain import Chain
from hmmcheck.models.model import Model
from hmmcheck.solution.solution import Solution

MAX_DIGITS = 100_000
"""In the denominator of a result."""
MAX_EFFORT = 30_000_000
"""Multiplications in one sweep, each counted by the length of its numbers: some ten seconds in all."""


def multiplications(model: Model) -> int:
    """In one sweep."""
    states, steps = len(model.vocabulary.states), model.vocabulary.length
    return states ** (min(model.order, steps) + 1) * steps if isinstance(model, Chain) else steps


def check_effort(solution: Solution) -> None:
    states, steps, count = len(solution.vocabulary.states), solution.vocabulary.length, multiplications(solution.model)
    digits = 0.0 if count > MAX_EFFORT else _digits(solution)
    if digits > MAX_DIGITS:
        raise Undefined(
            f"The exact results would have about {digits:,.0f} digits, and the limit is {MAX_DIGITS:,}. "
            "Use fewer steps, or entries with smaller denominators."
        )
    if count * (1 + digits / 2000 * (1 + digits / max(steps, 1) / 20)) > MAX_EFFORT:
        raise Undefined(f"{states} states by {steps:,} steps is past the limit on exact work. Use fewer of either.")


def _digits(solution: Solution) -> float:
    """Of the last column's common denominator."""
    model = solution.model
    if not solution.vocabulary.length or model.space or getattr(model, "features", None):
        return 0
    if not isinstance(model, Chain):
        return sum(_digits_in(solution, [[cell]]) for cell in solution.vocabulary.whole("factor").cells)
    sizes: dict[int, float] = {}
    for layer in model.viterbi.layers:
        for shared, rows in ((layer.weights, layer.weights), (layer.outer, [layer.outer or ()])):
            if id(shared) not in sizes:
                sizes[id(shared)] = _digits_in(solution, rows)
    return 0 if model.scores else sum(sizes[id(each.weights)] + sizes[id(each.outer)] for each in model.viterbi.layers)


def _digits_in(solution: Solution, rows: Sequence[Sequence[Formula]]) -> float:
    values = (solution.evaluate(entry) for row in rows for entry in row)
    return log10(lcm(*{value.denominator for value in values if isinstance(value, Fraction)}))
