"""A problem file's tables as the peers' scripts need them: rows of numbers in a type of their choosing."""

from collections import Counter
from itertools import pairwise

import yaml


def read_tables(path, number):
    """The states, initial, transition, emission and observed columns. `number` makes an entry from its text."""
    with open(path, encoding="utf-8") as file:  # noqa: PTH123 (the peers import no more than they need)
        spec = yaml.load(file, yaml.CBaseLoader)
    states, symbols, words = spec["states"], spec["symbols"], spec["observations"]
    observed = [symbols.index(word) for word in (words.split() if isinstance(words, str) else words)]
    if "training" not in spec:
        rows = [[[number(p) for p in spec[table][state]] for state in states] for table in ("transition", "emission")]
        return states, [number(p) for p in spec["initial"]], *rows, observed

    def row(counts, keys):
        smoothed = [counts[key] + number(spec["pseudocount"]) for key in keys]
        return [count / sum(smoothed) for count in smoothed]

    sentences = [[tuple(token.rsplit("_", 1)) for token in line.split()] for line in spec["training"]]
    starts = Counter(sentence[0][1] for sentence in sentences)
    moves = Counter((a[1], b[1]) for sentence in sentences for a, b in pairwise(sentence))
    emitted = Counter(pair for sentence in sentences for pair in sentence)
    transition = [row(moves, [(state, after) for after in states]) for state in states]
    emission = [row(emitted, [(word, state) for word in symbols]) for state in states]
    return states, row(starts, states), transition, emission, observed
