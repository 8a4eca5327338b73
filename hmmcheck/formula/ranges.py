"""Rational functions of some unknowns, and where in the unknowns' ranges each is positive or the greatest.

This is sympy's work. It is imported only once a problem turns out to have unknowns.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import combinations, pairwise
from math import prod
from typing import Any

from hmmcheck.errors import Undefined

Piece = Any
"""A rational function, as an element of a sympy field."""
Point = Mapping[str, Fraction]

_SOMEWHERE = Fraction(4_142_135_623, 10**10)
"""How far along a range it is sampled: not at a round number, where pieces are apt to touch."""


class Ranges:
    """A problem's unknowns, each with its open range."""

    def __init__(self, ranges: Mapping[str, tuple[Fraction, Fraction]]) -> None:
        from sympy import QQ, Symbol, field

        self.ranges = ranges
        self.field, *self.generators = field([Symbol(name) for name in ranges], QQ)

    def piece(self, value: Fraction | int) -> Piece:
        return self.field(value.numerator) / value.denominator

    def varying(self, pieces: Iterable[Piece]) -> list[str]:
        """The unknowns that some pieces depend on."""
        powers = [power for piece in pieces for side in (piece.numer, piece.denom) for power in side.itermonoms()]
        return [name for at, name in enumerate(self.ranges) if any(power[at] for power in powers)]

    def at(self, piece: Piece, point: Point) -> Fraction:
        values = [point[name] for name in self.ranges]
        top, bottom = (
            sum((c * prod(map(pow, values, powers)) for powers, c in terms_of(side).items()), Fraction(0))
            for side in (piece.numer, piece.denom)
        )
        if not bottom:
            raise Undefined("This divides by zero.")
        return top / bottom

    def stretches(self, name: str, pieces: Iterable[Piece]) -> tuple[list[Point], list[Any]]:
        """Cut one unknown's range wherever any of some pieces changes sign.

        It gives a point in each stretch and, for each cut, its polynomial with an interval that holds no other root.
        """
        from sympy import Poly, Symbol, intervals

        low, high = self.ranges[name]
        margin = (high - low) / 64
        sides = {side for piece in pieces for side in (piece.numer, piece.denom)}
        sides |= {(self.generators[list(self.ranges).index(name)] - self.piece(end)).numer for end in (low, high)}
        factors = {factor.monic() for side in sides if side for factor, _ in side.factor_list()[1]}
        polynomials = [Poly(factor.as_expr(), Symbol(name)) for factor in factors]
        roots = [
            ((_fraction(a), _fraction(b)), polynomials[next(iter(owner))])
            for (a, b), owner in intervals(polynomials, inf=low - margin, sup=high + margin, strict=True)
        ]
        # The ends of the range are among the roots, so no interval straddles one.
        first, last = (
            next(i for i, ((a, b), each) in enumerate(roots) if a <= end <= b and not each.eval(end))
            for end in (low, high)
        )
        inside = roots[first : last + 1]
        gaps = [(before[1], after[0]) for (before, _), (after, _) in pairwise(inside)]
        return [self._middle | {name: a + (b - a) * _SOMEWHERE} for a, b in gaps], inside

    def contenders(self, pieces: list[Piece]) -> list[Piece]:
        """Those that are the greatest somewhere. With several unknowns, a few that are not may be kept too."""
        roughly = {piece: self.at(piece, self._middle) for piece in pieces}
        pieces = [
            piece
            for piece in pieces
            if not any(self._is_above(other - piece) for other in pieces if roughly[other] > roughly[piece])
        ]
        if len(pieces) == 1 or len(names := self.varying(pieces)) > 1:
            return pieces
        points, _ = self.stretches(names[0], (a - b for a, b in combinations(pieces, 2)))
        return list(dict.fromkeys(max(pieces, key=lambda piece: self.at(piece, point)) for point in points))

    def _is_above(self, difference: Piece) -> bool:
        """A quick proof that a difference is positive throughout: its Bernstein coefficients all have one sign."""
        top, bottom = (self._signs(side) for side in (difference.numer, difference.denom))
        return len(top) == 1 and top == bottom

    def _signs(self, polynomial: Any) -> set[bool]:
        ring, degrees = polynomial.ring, polynomial.degrees()
        total = ring.zero
        for powers, coefficient in polynomial.iterterms():
            factors = zip(self._stretched, ring.gens, powers, degrees, strict=True)
            total += coefficient * prod(top**power * (1 + x) ** (degree - power) for top, x, power, degree in factors)
        return {coefficient > 0 for coefficient in total.itercoeffs()}

    @cached_property
    def _middle(self) -> dict[str, Fraction]:
        return {name: low + (high - low) * _SOMEWHERE for name, (low, high) in self.ranges.items()}

    @cached_property
    def _stretched(self) -> list[Any]:
        """(low + high·x) / (1 + x) covers a range as x runs over the positive numbers. These are the numerators."""
        ring = self.field.ring
        ends = ([ring.domain(end.numerator, end.denominator) for end in each] for each in self.ranges.values())
        return [x * high + low for x, (low, high) in zip(ring.gens, ends, strict=True)]


def terms_of(polynomial: Any) -> dict[tuple[int, ...], Fraction]:
    return {powers: _fraction(coefficient) for powers, coefficient in polynomial.iterterms()}


def _fraction(rational: Any) -> Fraction:
    return Fraction(int(rational.numerator), int(rational.denominator))
