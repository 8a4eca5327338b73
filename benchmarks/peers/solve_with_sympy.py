"""What an instructor would write with sympy: `solve_with_sympy.py PROBLEM [totals]`."""

import sys

from sympy import Matrix, Rational, ones


def forward(initial, transition, emission, observed):
    alpha = [emission[:, observed[0]].multiply_elementwise(initial)]
    for x in observed[1:]:
        alpha.append(emission[:, x].multiply_elementwise(transition.T * alpha[-1]))
    return alpha


def backward(initial, transition, emission, observed):
    beta = [ones(initial.rows, 1)]
    for x in reversed(observed[1:]):
        beta.append(transition * emission[:, x].multiply_elementwise(beta[-1]))
    return beta[::-1]


def viterbi(initial, transition, emission, observed):
    omega, pointers = [emission[:, observed[0]].multiply_elementwise(initial)], []
    for x in observed[1:]:
        terms = [list(omega[-1].multiply_elementwise(transition[:, j])) for j in range(initial.rows)]
        best = [max(each) for each in terms]
        pointers.append([each.index(top) for each, top in zip(terms, best, strict=True)])
        omega.append(emission[:, x].multiply_elementwise(Matrix(best)))
    path = [list(omega[-1]).index(max(omega[-1]))]
    for column in reversed(pointers):
        path.append(column[path[-1]])
    return omega, path[::-1]


if __name__ == "__main__":
    from tables import read_tables

    states, *tables, observed = read_tables(sys.argv[1], Rational)
    model = *map(Matrix, tables), observed
    alpha, (omega, path) = forward(*model), viterbi(*model)
    likelihood = sum(alpha[-1])
    print(likelihood, *(states[i] for i in path))
    if len(sys.argv) == 2:
        beta = backward(*model)
        posterior = [a.multiply_elementwise(b) / likelihood for a, b in zip(alpha, beta, strict=True)]
        for table in (*model[:3], *(Matrix.hstack(*columns) for columns in (alpha, beta, posterior, omega))):
            print(table, table.evalf(6))
