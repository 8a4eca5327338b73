"""The part of a model that differs from one student to the next."""

from __future__ import annotations

from typing import NamedTuple

from hmmcheck.formula.cell import Cell
from hmmcheck.formula.digits import as_formula
from hmmcheck.formula.exact import constant
from hmmcheck.formula.real import Exact
from hmmcheck.formula.tree import ZERO
from hmmcheck.models.estimation import Sentence, Training
from hmmcheck.models.hmm import Hmm
from hmmcheck.models.memm import Memm
from hmmcheck.models.model import Model
from hmmcheck.models.product import Product


class Givens(NamedTuple):
    numbers: dict[Cell, Exact]
    """The entries of the tables, the weights of the features, or the factors."""
    sentences: tuple[Sentence, ...] = ()
    observations: tuple[str, ...] = ()


def weight(number: int) -> Cell:
    return Cell("weight", number)


def givens_of(model: Model) -> Givens:
    observations = model.vocabulary.observations
    if isinstance(model, Hmm):
        return Givens(dict(model.entries), tuple(model.training.sentences if model.training else ()), observations)
    if isinstance(model, Memm):
        weights = {weight(n): constant(each.weight) for n, each in enumerate(model.features, 1) if each.tag}
        return Givens({**weights, **(model.steps or {})}, (), observations)
    assert isinstance(model, Product)
    return Givens({Cell("factor", t): factor for t, factor in enumerate(model.factors, 1)})


def model_with(model: Model, givens: Givens) -> Model:
    """A model of the same kind, names and conventions."""
    names = model.vocabulary._replace(observations=givens.observations)
    if isinstance(model, Hmm):
        training = model.training
        if training and tuple(training.sentences) != givens.sentences:
            training = Training(
                givens.sentences, training.pseudocount, names.states, names.symbols, training.learns_final
            )
        return Hmm(names, training or givens.numbers, model.conventions)
    if not isinstance(model, Memm):
        return Product(list(givens.numbers.values()), names.style)
    if model.steps is not None:
        return Memm(names, steps=givens.numbers)
    weights = {cell: as_formula(value) for cell, value in givens.numbers.items()}
    return Memm(
        names, [each._replace(weight=weights.get(weight(n)) or ZERO) for n, each in enumerate(model.features, 1)]
    )
