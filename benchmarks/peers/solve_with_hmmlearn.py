"""What an instructor would write with hmmlearn, in floats: `solve_with_hmmlearn.py PROBLEM`."""

import sys
from fractions import Fraction

import numpy as np
from hmmlearn.hmm import CategoricalHMM


def solve(initial, transition, emission, observed):
    model = CategoricalHMM(len(initial))
    model.startprob_, model.transmat_, model.emissionprob_ = map(np.array, (initial, transition, emission))
    column = np.array(observed)[:, None]
    return model.score_samples(column), model.decode(column)


if __name__ == "__main__":
    from tables import read_tables

    print(solve(*read_tables(sys.argv[1], lambda text: float(Fraction(text)))[1:]))
