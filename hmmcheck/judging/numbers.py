"""A number that the key alone did not accept: drifted, carried, imprecise, or wrong with the mistakes that give it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import product

from hmmcheck.formula.cell import Cell
from hmmcheck.formula.interval import Interval
from hmmcheck.formula.precision import Precision, is_right_to
from hmmcheck.formula.real import enclose
from hmmcheck.formula.tree import Op
from hmmcheck.judging.diagnosis import Diagnosis
from hmmcheck.judging.judgement import Judgement
from hmmcheck.judging.matching import Target
from hmmcheck.judging.paper import Paper, StandIns
from hmmcheck.judging.working import USUAL_ROUTES, Method, Own, Rule, Rulebook, Working


class NumberJudge:
    """It holds what one problem's key says of rounding and mistakes, which is the same for every writer."""

    def __init__(self, book: Rulebook, stand_ins: StandIns) -> None:
        self.book, self.stand_ins, self.solution = book, stand_ins, book.solution
        self.diagnosis = Diagnosis(book)
        self._rules = cache(self._all_rules)
        self._rounded_key = cache(self._work_key_with_rounding)

    def explain(self, paper: Paper, cell: Cell, target: Target) -> Judgement | None:
        """Drifted or carried, if some working reproduces the number."""
        can_drift = target.number.form != "whole" and bool(target.interval[1]) and self.solution.number(cell) != 0
        for rounding in target.roundings() if can_drift else ():
            if any(map(target.is_reproduced_by, self._rounded_key(cell, rounding, rounding == target.precision))):
                return Judgement("drifted", "rounded-working")
        carried = None
        for method, rule in self._own_attempts(paper, cell, target):
            interval, faults, _ = paper.working(method).apply(rule)
            if not interval or not target.is_reproduced_by(interval):
                continue
            if faults and faults.isdisjoint(paper.void):
                carried = paper.following(Judgement("carried"), faults)
                break
            if not faults and can_drift and method.own.startswith("accepted"):
                return Judgement("drifted", "own-rounding")
        # A faulty input that lost a max, say, is no part of the answer.
        if carried and can_drift and (interval := paper.working(Method("accepted")).apply(rule).interval):
            return Judgement("drifted", "own-rounding") if target.is_reproduced_by(interval) else carried
        return carried

    def refuse(self, paper: Paper, cell: Cell, target: Target) -> Judgement:
        """Imprecise, or else wrong."""
        number, key = target.number, self.solution.number(cell)
        is_coarse = number.form == "decimal" and number.value != 0
        if is_coarse and key != 0 and is_right_to(number.value, key, number.place):
            return Judgement("imprecise")
        owns: tuple[Own, ...] = ("unrounded", "only-slips")
        results = [paper.working(Method(own)).apply(rule) for own in owns for rule in self._rules(cell)]
        for interval, faults, _ in results:
            if interval and faults and faults.isdisjoint(paper.void) and target.is_coarsely(interval):
                return paper.following(Judgement("imprecise"), faults)
        honest = [each.interval for each in results if each.interval and each.faults.isdisjoint(paper.void)]
        wrong = self.diagnosis.of_number(paper, cell, target, [enclose(key), *honest])
        for interval, faults, _ in results:
            if interval and faults & paper.void and not wrong.mistakes and target.is_reproduced_by(interval):
                return paper.following(wrong._replace(cause="void-input"), faults & paper.void)._replace(origins=())
        return wrong

    def _own_attempts(self, paper: Paper, cell: Cell, target: Target) -> Iterator[tuple[Method, Rule]]:
        """Ways to redo a step from the writer's values, the likeliest first."""
        rules = self._rules(cell)
        yield from ((Method(own), rule) for own in _LIKELIEST for rule in rules)
        for rule in rules:
            # Routes and rounding only matter to the cells that have to be filled in.
            has_gaps = not all(paper.uses(each, "unrounded") for each in rule.inputs)
            for own in ("unrounded", "accepted", "only-slips", "accepted-but-tables"):
                roundings = target.roundings() if target.number.form != "whole" else []
                for method in _methods(own, tuple(roundings), target.precision) if has_gaps else [Method(own)]:
                    yield method, rule

    def _all_rules(self, cell: Cell) -> list[Rule]:
        """A cell's rules, and that of undoing its log wherever that is asked too."""
        base_of = self.solution.vocabulary.base_of
        logs = [each for each, _ in self.stand_ins.of(cell) if each.log and not cell.log]
        return [*self.book.rules(cell), *(Rule(Op("exp", (each,), base_of(each.log)), (each,)) for each in logs)]

    def _work_key_with_rounding(self, cell: Cell, rounding: Precision, as_asked: bool) -> set[Interval]:
        methods = _methods("none", (rounding,), rounding if as_asked else None)
        rules = self.book.rules(cell, limit=USUAL_ROUTES)
        results = (Working(self.book, method).apply(rule) for method in methods if method.rounding for rule in rules)
        return {result.interval for result in results if result.interval}


_LIKELIEST: tuple[Own, ...] = ("unrounded", "accepted")


@cache
def _methods(own: Own, roundings: tuple[Precision, ...], asked: Precision | None) -> list[Method]:
    """By either route: with no rounding, and with each rounding, the model's tables being exact or rounded."""
    rounded = product(roundings, (False, True), (0, 1))
    return [
        Method(own),
        Method(own, 1),
        *(Method(own, route, way, tables, way == asked) for way, tables, route in rounded),
    ]
