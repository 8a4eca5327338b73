"""The HMM in every convention, against enumeration, hmmlearn and the recitation's own numbers."""

import math
import random
from collections import Counter
from fractions import Fraction
from itertools import pairwise, product

import pytest
from enumeration import Enumeration, best_of
from support import RECITATION, problem, random_hmm, write

import hmmcheck
from hmmcheck.errors import Undefined
from hmmcheck.formula.tree import Op
from hmmcheck.solution.solution import Solution


def varied_hmm(seed):
    """Coarse entries, so that zeros and ties are common."""
    rng = random.Random(seed)
    spec = random_hmm(
        seed, rng.randint(1, 3), rng.randint(2, 3), rng.randint(1, 4), rng.choice([3, 4, 6, 10]), stops=seed % 3 == 1
    )
    return spec | ({"start": "silent"} if seed % 4 == 2 else {})


@pytest.mark.parametrize("seed", range(120))
def test_every_quantity_equals_enumeration(seed):
    spec = varied_hmm(seed)
    listed = Enumeration(spec)
    numbers, choices = listed.numbers(), listed.choices()
    values = hmmcheck.solve(problem(spec), *numbers, *choices)
    assert {name: values[name] for name in numbers} == numbers
    assert {name: set(values[name]) for name in choices} == choices
    assert all(values[name].count == len(best) for name, best in choices.items())
    assert values.cross_check.agrees
    for path in listed.paths(listed.length) if "path" in choices else ():
        assert (path in values["path"]) == (path in choices["path"])


def test_the_random_models_have_ties_and_zeros():
    listed = [Enumeration(varied_hmm(seed)) for seed in range(120)]
    assert sum(len(each.choices().get("path", "")) > 1 for each in listed) >= 5
    assert sum(each.numbers()["likelihood"] == 0 for each in listed) >= 5


@pytest.mark.parametrize("seed", range(40))
def test_every_traced_rule_gives_the_swept_value(seed):
    loaded = problem(varied_hmm(seed))
    solution, compared = Solution(loaded.model), 0
    tables = [table for table in loaded.vocabulary.named.values() if not table.tags and table.holds != "path"]
    for cell in (cell for table in tables for cell in (*loaded.vocabulary.whole(table.name).cells, *table.extra)):
        for each in (cell, cell._replace(log="log"))[: 1 + (loaded.vocabulary.holds(cell) == "probability")]:
            for route, rule in enumerate(solution.rules(each)):
                try:
                    value, result = solution.value(each), solution.evaluate(rule)
                except Undefined:
                    continue
                if not (isinstance(rule, Op) and rule.name == "argmax"):
                    assert result == value, (each, route)
                elif route == 0 or not value.moot:
                    assert [rule.options[at] for at in solution.winners(rule)] == list(value.options), each
                compared += 1
    assert compared > 10


@pytest.mark.parametrize("seed", range(20))
def test_scores_are_added_along_a_path(seed):
    rng, states, words = random.Random(seed), ["N", "V", "A"], ["a", "b"]
    rows = {
        table: {s: [rng.randint(-3, 2) for _ in names] for s in states}
        for table, names in [("transition", states), ("emission", words)]
    }
    ends = {table: [rng.randint(-3, 2) for _ in states] for table in ("initial", "final")}
    x = rng.choices(range(2), k=4)
    scores = {
        tuple(states[i] for i in path): ends["initial"][path[0]]
        + sum(rows["transition"][states[a]][b] for a, b in pairwise(path))
        + sum(rows["emission"][states[i]][word] for i, word in zip(path, x, strict=True))
        + ends["final"][path[-1]]
        for path in product(range(3), repeat=4)
    }
    spec = {
        "states": states,
        "symbols": words,
        "entries": "scores",
        "observations": [words[i] for i in x],
        **rows,
        **ends,
    }
    values = hmmcheck.solve(problem(spec), "path", "path_probability", "joint(N,V,A,N)")
    assert set(values["path"]) == best_of(scores)
    assert (values["path_probability"], values["joint(N,V,A,N)"]) == (max(scores.values()), scores["N", "V", "A", "N"])
    assert values.cross_check.agrees


def test_scores_may_be_logs_and_minus_infinity():
    spec = {"states": ["P", "Q"], "symbols": ["a"], "entries": "scores", "observations": "a a"}
    spec |= {"initial": ["log(2/3)", "log(1/3)"], "transition": [["-inf", "log(1/4)"], ["log(1/2)", "log(1/5)"]]}
    values = hmmcheck.solve(problem(spec, emission=[[0], [0]]), "path", "path_probability")
    assert set(values["path"]) == {("P", "Q"), ("Q", "P")}  # 2/3 * 1/4 = 1/3 * 1/2
    assert values.as_json()["values"]["path_probability"]["exact"] == "log(1/6)"


@pytest.mark.parametrize("seed", range(5))
def test_hmmlearn_agrees(seed):
    import numpy as np
    from hmmlearn.hmm import CategoricalHMM

    spec = random_hmm(seed, states=4, symbols=5, steps=30, total=997, zeros=False)
    theirs = CategoricalHMM(4, n_iter=1, init_params="", n_features=5)
    theirs.startprob_ = np.array(spec["initial"], float)
    theirs.transmat_, theirs.emissionprob_ = (
        np.array(list(spec[name].values()), float) for name in ("transition", "emission")
    )
    x = np.array([[spec["symbols"].index(word)] for word in spec["observations"]])
    ours = hmmcheck.solve(problem(spec), "posterior", "em_transition", "em_emission")
    best, path = theirs.decode(x)
    assert float(ours["log likelihood"]) == pytest.approx(theirs.score(x), rel=1e-12)
    assert float(ours["log path_probability"]) == pytest.approx(best, rel=1e-12)
    assert tuple(spec["states"][i] for i in path) in ours["path"]
    assert np.array(ours["posterior"], float) == pytest.approx(theirs.predict_proba(x), rel=1e-9)
    theirs.fit(x)
    assert np.array(ours["em_transition"], float) == pytest.approx(theirs.transmat_, rel=1e-9)
    assert np.array(ours["em_emission"], float) == pytest.approx(theirs.emissionprob_, rel=1e-9)


def test_the_recitation():
    values = hmmcheck.solve(problem(RECITATION))
    printed = {"π(C)": "3/5", "B(D,C)": "3/4", "A(C,league)": "3/8", "ω₂(C)": "1/10", "ω₃(C)": "3/200", "ω₂(D)": "1/90"}
    assert {name: str(values[name]) for name in printed} == printed
    assert values["transition_count"] == [[1, 2], [2, 0]]
    assert (values["P(x)"], values["P(Y_2 = C | x)"]) == (Fraction(12013, 345600), Fraction(9936, 12013))
    assert values["path"].best == [("D", "C", "C")]


@pytest.mark.parametrize("learns_final", [False, True])
@pytest.mark.parametrize("words", [5, 80])
def test_training_counts_smooths_and_normalises(tmp_path, learns_final, words):
    rng, k = random.Random(words), Fraction(1, 2)
    sentences = [
        [(f"w_{rng.randrange(words)}", rng.choice("PQR")) for _ in range(rng.randint(1, 6))] for _ in range(150)
    ]
    moves = Counter(pair for each in sentences for pair in pairwise([tag for _, tag in each] + ["stop"] * learns_final))
    emitted, seen = (
        Counter(pair for each in sentences for pair in each),
        {word for each in sentences for word, _ in each},
    )
    write(tmp_path / "columns.tsv", "\n\n".join("\n".join(f"{w}\t{t}" for w, t in each) for each in sentences))
    write(tmp_path / "lines.txt", "\n".join(" ".join(f"{w}_{t}" for w, t in each) for each in sentences))
    for corpus in ("columns.tsv", "lines.txt"):
        spec = {"training": {"file": corpus}, "pseudocount": "0.5"} | ({"final": "learn"} if learns_final else {})
        values = hmmcheck.solve(write(tmp_path / "p.yaml", spec))
        leaving = sum(moves["Q", after] + k for after in ["P", "Q", "R", "stop"][: 3 + learns_final])
        assert values["initial(P)"] == (sum(each[0][1] == "P" for each in sentences) + k) / (150 + 3 * k)
        assert values["transition(Q,R)"] == (moves["Q", "R"] + k) / leaving
        assert values["emission(R,w_3)"] == (emitted["w_3", "R"] + k) / sum(emitted[word, "R"] + k for word in seen)
        assert not learns_final or values["final(Q)"] == (moves["Q", "stop"] + k) / leaving


def test_a_long_chain_is_exact_and_prints_in_full():
    steps = 5000
    spec = {
        "initial": {"P": "1/3", "Q": "2/3"},
        "transition": {"P": {"P": 1}, "Q": {"Q": 1}},
        "observations": "a " * steps,
    }
    spec["emission"] = {"P": {"a": "1/10", "b": "9/10"}, "Q": {"a": "1/100", "b": "99/100"}}
    values = hmmcheck.solve(
        problem(spec), "likelihood", "path", "posterior_2500(Q)", "log posterior_1(P)", "alpha_777(Q)"
    )
    assert values["likelihood"] == Fraction(10**steps + 2, 3 * 100**steps)
    assert values["alpha_777(Q)"] == Fraction(2, 3 * 100**777)
    assert values["path"].best == [("P",) * steps]
    assert values.cross_check.agrees
    printed = values.as_json()["values"]
    assert printed["posterior_2500(Q)"] == {"exact": "1/5" + "0" * (steps - 2) + "1", "decimal": "2.00000000000e-5000"}
    assert printed["log posterior_1(P)"]["decimal"] == "-2.00000000000e-5000"


def test_ties_are_counted_without_being_listed():
    spec = {"states": ["P", "Q"], "symbols": ["a"], "initial": ["1/2"] * 2, "transition": [["1/2"] * 2] * 2}
    ties = hmmcheck.solve(problem(spec, emission=[[1], [1]], observations="a " * 200), "path").as_json()["values"][
        "path"
    ]
    assert (ties["count"], len(ties["best"]), len(set(map(tuple, ties["best"])))) == (2**200, 100, 100)


@pytest.mark.parametrize(("base", "number"), [("e", math.e), ("2", 2), ("10", 10)])
def test_log_means_the_problem_s_base(base, number):
    values = hmmcheck.solve(problem(RECITATION, log_base=base), "log omega_3(C)")
    for word, actual in {"log": number, "ln": math.e, "log2": 2, "log10": 10}.items():
        assert float(values[f"{word} omega_3(C)"]) == pytest.approx(math.log(0.015, actual), rel=1e-14)
    assert values["log10 omega_3(D)"] == -2


def test_the_calculator_cuts_every_result_and_takes_the_emission_last():
    values = hmmcheck.solve(problem(RECITATION), "calculator(4) alpha", "calculator(2) beta_2(D)")
    # 0.4 * 0.6666 = 0.2666; (0.075 * 0.6 + 0.2666 * 0.25 = 0.045 + 0.0666) * 0.1666 = 0.01859...
    assert values["calculator(4) alpha_1(D)"] == Fraction("0.2666")
    assert values["calculator(4) alpha_2(D)"] == Fraction("0.0185")
    # 0.75 * 0.37 = 0.27 and 0.25 * 0.16 = 0.04
    assert values["calculator(2) beta_2(D)"] == Fraction("0.31")
    # ln(1/8) = -2.07944 and ln(3/5) = -0.51082
    assert values["calculator(4) log alpha_1(C)"] == Fraction("-2.5902")


def test_the_product_underflows_on_a_calculator_and_its_log_does_not():
    values = hmmcheck.solve(problem({"kind": "product", "factors": ["0.002", "0.004", "0.003"]}))
    assert (values["product"], values["product_2"]) == (Fraction("2.4e-8"), Fraction("8e-6"))
    assert values["calculator(4) product"] == 0
    assert values["calculator(4) log product"] == -(Fraction("6.2146") + Fraction("5.5214") + Fraction("5.8091"))
