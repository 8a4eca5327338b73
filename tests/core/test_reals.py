"""Exact reals, intervals and rounding, against mpmath and the decimal module."""

import random
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction

import mpmath
import pytest
import sympy
from support import RECITATION, verdicts

from hmmcheck.formula.digits import approximate_text, decimal_text, exact_text
from hmmcheck.formula.precision import Precision, cut_off, leading_place
from hmmcheck.formula.real import enclose
from hmmcheck.notation.answers import read_number
from hmmcheck.notation.vocabulary import Vocabulary


def value(text):
    return read_number(text, Vocabulary()).value


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("log(6) + log(35)", "log(10) + log(21)"),
        ("log(3/40)", "log(3) - 3*log(2) - log(5)"),
        ("log2(12)", "2 + log(3)/log(2)"),
        ("log10(1/1000)", "-3"),
        ("0.5 * log(9/4)", "log(3/2)"),
        ("(e^(1/3) + 1) * (e^(1/3) - 1)", "e^(2/3) - 1"),
        ("e/(e + 1)", "1/(1 + e^-1)"),
        ("e/(e + 1) + 1/(e + 1)", "1"),
        ("-2 + log(exp(-1 + 2) + exp(-2 + 2))", "logsumexp(-1, -2)"),
        ("sqrt(2) * sqrt(2)", "2"),
    ],
)
def test_true_identities_hold_and_near_misses_do_not(left, right):
    assert value(left) == value(right)
    assert value(left) < value(f"{right} + 10^-90")
    assert value(left) > value(f"{right} - 10^-90")


@pytest.mark.parametrize("seed", range(60))
def test_a_real_is_enclosed_and_printed_rightly(seed):
    rng = random.Random(seed)

    def expression(depth):
        if not depth:
            return f"({rng.randint(1, 9)}/{rng.randint(10, 19)})"
        a, b = expression(depth - 1), expression(depth - 1)
        return rng.choice([f"({a}+{b})", f"({a}*{b})", f"({a}/{b})", f"exp(-{a})", f"log(2+{a})", f"({a}^{b})"])

    text = f"{expression(3)} - {expression(2)}"
    ours = value(text)
    with mpmath.workdps(60):
        theirs = mpmath.mpf(str(sympy.N(text.replace("^", "**"), 60)))
        low, high = (mpmath.mpf(str(end)) for end in enclose(ours))
        assert low - 1e-55 <= theirs <= high + 1e-55
        assert abs(mpmath.mpf(approximate_text(ours)) - theirs) <= abs(theirs) * 5e-12
        assert abs(mpmath.mpf(str(sympy.N(exact_text(ours), 50))) - theirs) < 1e-45


@pytest.mark.parametrize("seed", range(10))
def test_rounding_agrees_with_the_decimal_module(seed):
    rng = random.Random(seed)
    for _ in range(100):
        x = Fraction(rng.choice([-1, 1]) * rng.randint(1, 2000), rng.choice([3, 7, 8, 40, 1000, 80000]))
        with localcontext() as context:
            context.prec, context.rounding = 50, ROUND_HALF_UP
            decimal = Decimal(x.numerator) / x.denominator
            assert Decimal(decimal_text(x, Precision(2, "places"))) == decimal.quantize(Decimal("0.01"))
            assert leading_place(x) == decimal.adjusted()
            context.prec = 3
            assert Decimal(decimal_text(x, Precision(3, "figures"))) == +decimal


def test_the_edges_of_a_power_of_ten():
    assert [leading_place(Fraction(1, 1000) + sign * Fraction(1, 10**80)) for sign in (-1, 0, 1)] == [-4, -3, -3]
    assert leading_place(value("e/(e + 1) + 1/(e + 1)")) == 0
    assert cut_off(value("e/(e + 1) + 1/(e + 1)"), -2) == 1
    assert cut_off(value("log(0.004)"), -4) == Fraction("-5.5214")


@pytest.mark.parametrize("text", ["e*10^50 - e*10^50 + 0.5", "0.5*e - 0.5*e", "(e*10^50 - e*10^50) + 1/2"])
def test_parts_that_cancel_leave_no_room_to_match_a_key(text):
    answers = f"alpha_1(C) = 0.1\nalpha_2(C) = {text}"
    assert verdicts(RECITATION, answers, questions=["alpha_1", "alpha_2"])["alpha_2(C)"].split()[0] == "wrong"
