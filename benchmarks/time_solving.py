"""Solving, beside the scripts in `peers/`.

A *whole* figure times a process from start to exit, with both sides reading the same problem file. The *sweeps* are
forward, backward and Viterbi with its path, in a warm process, from loaded tables. Random models have entries in
thousandths and no zeros. The two sides' likelihoods are checked against each other.
"""

import random
import sys
from fractions import Fraction

import yaml
from peers import solve_with_hmmlearn, solve_with_sympy
from peers.tables import read_tables
from sympy import Matrix, Rational
from timing import HMMCHECK, ROOT, Figure, command, side_by_side

import hmmcheck
from hmmcheck.formula.cell import Cell
from hmmcheck.solution.solution import Solution

PEERS = ROOT / "benchmarks" / "peers"


def random_problem(scratch, states, steps, symbols=6):
    rng = random.Random(states * steps)

    def row(size):
        cuts = sorted(rng.sample(range(1, 1000), size - 1))
        return [f"0.{high - low:03}" for low, high in zip([0, *cuts], [*cuts, 1000], strict=True)]

    names, words = [f"S{i}" for i in range(states)], [f"w{i}" for i in range(symbols)]
    spec = {"states": names, "symbols": words, "initial": row(states)}
    spec |= {"transition": {s: row(states) for s in names}, "emission": {s: row(symbols) for s in names}}
    file = scratch / f"{states}x{steps}.yaml"
    file.write_text(yaml.safe_dump(spec | {"observations": " ".join(rng.choices(words, k=steps))}))
    return file


def figures(scratch):
    recitation = ROOT / "problems" / "recitation7.yaml"
    scripts = [command(sys.executable, PEERS / f"solve_with_{peer}.py", recitation) for peer in ("sympy", "hmmlearn")]
    ours, by_sympy, by_hmmlearn = side_by_side(command(*HMMCHECK, "solve", recitation), *scripts, rounds=15)
    yield Figure("whole `solve` of the recitation", "a sympy script", ours, by_sympy, 4)
    yield Figure("whole `solve` of the recitation", "an hmmlearn script", ours, by_hmmlearn, 12)
    for states, steps in ((5, 100), (45, 25)):
        yield from _sweeps(random_problem(scratch, states, steps), f"{states} states by {steps} steps")
    file = random_problem(scratch, 10, 200)
    script = command(sys.executable, PEERS / "solve_with_sympy.py", file, "totals")
    times = side_by_side(command(*HMMCHECK, "solve", file, "likelihood", "path"), script, rounds=7)
    yield Figure("whole `solve` of likelihood and path, 10 by 200", "a sympy script", *times, 10)
    file = random_problem(scratch, 2, 10_000)
    script = command(sys.executable, PEERS / "solve_with_hmmlearn.py", file)
    times = side_by_side(
        command(*HMMCHECK, "solve", file, "likelihood", "path", "posterior_5000(S0)"), script, rounds=3
    )
    yield Figure("whole `solve` of likelihood, path and a posterior, 2 by 10,000", "an hmmlearn script", *times)


def _sweeps(file, size):
    _, *tables, observed = read_tables(file, Rational)
    model = *map(Matrix, tables), observed
    in_floats = read_tables(file, float)[1:]
    fresh = [hmmcheck.load(file).model for _ in range(8)]

    def ours():
        solution = Solution(fresh.pop())
        return [solution.value(cell) for cell in (Cell("likelihood"), Cell("beta", 1, ("S0",)), Cell("path"))]

    def theirs():
        return [
            sweep(*model) for sweep in (solve_with_sympy.forward, solve_with_sympy.backward, solve_with_sympy.viterbi)
        ]

    assert ours()[0] == Fraction(str(sum(theirs()[0][-1])))
    mine, by_sympy, by_hmmlearn = side_by_side(ours, theirs, lambda: solve_with_hmmlearn.solve(*in_floats), rounds=7)
    yield Figure(f"exact sweeps, {size}", "`sympy.Matrix`", mine, by_sympy, 20)
    yield Figure(f"exact sweeps, {size}", "hmmlearn's floats", mine, by_hmmlearn)
