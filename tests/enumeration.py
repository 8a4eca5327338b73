"""Every quantity from its definition, by listing all the paths. It shares nothing with the product."""

from collections import defaultdict
from fractions import Fraction
from itertools import pairwise, product
from math import prod


def best_of(scores):
    top = max(scores.values())
    return {key for key, score in scores.items() if score == top}


class Enumeration:
    """An HMM given as `support.random_hmm` gives it."""

    def __init__(self, spec):
        self.states, self.x = spec["states"], spec["observations"]
        self.symbols, self.length = spec["symbols"], len(self.x)
        self.silent = spec.get("start") == "silent"
        self.initial = dict(zip(self.states, spec["initial"], strict=True))
        self.move = {s: dict(zip(self.states, row, strict=True)) for s, row in spec["transition"].items()}
        self.emit = {s: dict(zip(self.symbols, row, strict=True)) for s, row in spec["emission"].items()}
        self.stops = "final" in spec
        self.stop = dict(zip(self.states, spec.get("final", [1] * len(self.states)), strict=True))

    def paths(self, length):
        return product(self.states, repeat=length)

    def opening(self, state):
        if self.silent:
            return sum(self.initial[s] * self.move[s][state] for s in self.states)
        return self.initial[state]

    def prefix(self, path, seen=None):
        """P(a path's tags, and its first `seen` words)."""
        moves = prod(self.move[a][b] for a, b in pairwise(path))
        return self.opening(path[0]) * moves * prod(self.emit[s][x] for s, x in zip(path[:seen], self.x, strict=False))

    def joint(self, path):
        return self.prefix(path) * self.stop[path[-1]]

    def suffix(self, t, path):
        """P(the tags and words after time t, given the tag at t)."""
        moves = prod(self.move[a][b] for a, b in pairwise(path))
        return moves * prod(self.emit[s][x] for s, x in zip(path[1:], self.x[t:], strict=True)) * self.stop[path[-1]]

    def whole_paths(self):
        """Each path with its weight, as a mapping from time to state. With a silent start it includes time 0."""
        for path in self.paths(self.length + self.silent):
            weight = self.initial[path[0]] * self.suffix(0, path) if self.silent else self.joint(path)
            yield dict(enumerate(path, 1 - self.silent)), weight

    def numbers(self):
        """Every number that is defined, by canonical name."""
        values, times = {}, range(1, self.length + 1)
        joints = {path: self.joint(path) for path in self.paths(self.length)}
        total = values["likelihood"] = sum(joints.values())
        values["path_probability"] = max(joints.values())
        for path, joint in list(joints.items())[::3]:
            values[f"joint({','.join(path)})"] = joint
            values |= {f"conditional({','.join(path)})": joint / total} if total else {}
        for t in times:
            reaching = {s: [self.prefix((*path, s)) for path in self.paths(t - 1)] for s in self.states}
            alpha = {s: sum(each) for s, each in reaching.items()}
            beta = {s: sum(self.suffix(t, (s, *path)) for path in self.paths(self.length - t)) for s in self.states}
            for s in self.states:
                values |= {f"alpha_{t}({s})": alpha[s], f"beta_{t}({s})": beta[s], f"omega_{t}({s})": max(reaching[s])}
                values |= {f"filtered_{t}({s})": alpha[s] / sum(alpha.values())} if any(alpha.values()) else {}
                values |= (
                    {f"scaled_beta_{t}({s})": Fraction(beta[s]) / sum(beta.values())} if any(beta.values()) else {}
                )
        for t, s in product(range(1, self.length + 2), self.states):
            if evidence := sum(map(self.prefix, self.paths(t - 1))) if t > 1 else 1:
                values[f"predicted_{t}({s})"] = sum(self.prefix((*p, s), t - 1) for p in self.paths(t - 1)) / evidence
        return values | (self._expectations(total) if total else {})

    def _expectations(self, total):
        values, counts = defaultdict(Fraction), defaultdict(Fraction)
        for path, weight in self.whole_paths():
            share = weight / total
            values[f"em_initial({path[min(path)]})"] += share
            for t, s in path.items():
                values[f"posterior_{t}({s})"] += share
                if t + 1 in path:
                    values[f"xi_{t}({s},{path[t + 1]})"] += share
                    counts["leave", s, f"em_transition({s},{path[t + 1]})"] += share
                elif self.stops:
                    counts["leave", s, f"em_final({s})"] += share
                for word in self.symbols if t else ():
                    counts["emit", s, f"em_emission({s},{word})"] += share * (word == self.x[t - 1])
        for (row, state, name), count in counts.items():
            if row_total := sum(each for key, each in counts.items() if key[:2] == (row, state)):
                values[name] = count / row_total
        return values

    def choices(self):
        """Every set of best states or paths that is defined."""
        joints = {path: self.joint(path) for path in self.paths(self.length)}
        values = {}
        for t, s in product(range(2, self.length + 1), self.states):
            via = {(k,): max(self.prefix((*path, k, s)) for path in self.paths(t - 2)) for k in self.states}
            values[f"backpointer_{t}({s})"] = best_of(via)
        greedy = [()]
        for _ in self.x:
            greedy = [
                each for path in greedy for each in best_of({(*path, s): self._next(path, s) for s in self.states})
            ]
        values["greedy_path"] = set(greedy)
        if not any(joints.values()):
            return values
        values["path"] = best_of(joints)
        for t, s in product(range(self.length), self.states):
            if any((fitting := {path: p for path, p in joints.items() if path[t] == s}).values()):
                values[f"path | Y_{t + 1}={s}"] = best_of(fitting)
        marginals = [
            {s: sum(p for path, p in joints.items() if path[t] == s) for s in self.states} for t in range(self.length)
        ]
        values |= {f"mbr_{t}": {(s,) for s in best_of(column)} for t, column in enumerate(marginals, 1)}
        return values | {"mbr_path": set(product(*map(best_of, marginals)))}

    def _next(self, path, state):
        return (self.move[path[-1]][state] if path else self.opening(state)) * self.emit[state][self.x[len(path)]]
