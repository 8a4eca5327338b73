"""Authors' habits of naming, counting and phrasing. The problem is healthy-fever, and its values were enumerated."""

import re

import pytest
from support import PROBLEMS, write

import hmmcheck


def table(rows):
    return rf"\begin{{tabular}}{{c}} {rows} \end{{tabular}}"


HABITS = [
    # Each «right|wrong» is printed one way, then the other.
    r"$\delta_2(H) = «0.084|0.094»$ from «H|F», $b_H(N) = «0.5|0.6»$ and $P(D|F) = «.6|.3»$",
    r"$a_{12} = «0.3|0.4»$, $b_2(v_3) = «0.6|0.3»$, $\psi_1(2) = 0$ and $\psi_3(2) = «1|2»$",
    r"$P(S_2 = F \mid O) = «0.377|0.477»$ and $Q^* = (S_1, «S_1|S_2», S_2)$. The best path is 1, «1|2», 2.",
    r"The most likely tags: $y_1 = H$, $y_2 = «H|F»$, $y_3 = F$.",
    r"$\alpha_0(H) = «0.3|0.4»$, $\alpha_0(F) = 0.04$ and $\alpha_1(H) = 0.226 \cdot b_H(o_1) = «0.0904|0.0804»$",
    r"$\alpha_1(0) = «0.3|0.4»$, $\alpha_1(1) = 0.04$ and $a_{01} = «0.3|0.2»$",
    r"$\alpha_2(H)$ and $\alpha_2(F)$ are «0.0904|0.0804» and «0.0342|0.0442», respectively.",
    r"$\alpha_t(F) = 0.04, «0.0342|0.0442», 0.0286$ for $t = 1, 2, 3$.",
    r"The forward values at time 2 for Fever and Healthy are «0.0342|0.0442» and 0.0904.",
    r"The best path is H H F. The probability of this path is «0.01512|0.01612».",
    r"\item Compute $P(O)$. \begin{solution} Answer: $«0.0363|0.0463»$ \end{solution}",
    r"$P(o_1, o_2) = «0.1246|0.1346»$ and $P(q_3 = F, O) = «0.0286|0.0386»$",
    r"$P(R_1 \mid u_1) = \alpha \langle «0.3|0.5», 0.04 \rangle \approx \langle 0.882, 0.118 \rangle$",
    r"$P(O) = «3.6|4.6»$\% and $P(O) = 0.03628$ (≈ «3.63|3.93» percent) - 2 points if wrong",
    r"$\alpha_1(H) &= 0.6 \cdot 0.5 &&= 0.3 \\ \alpha_2(H) &= 0.226 \cdot 0.4 &&= «0.0904|0.0804»$",
    table(r"t & $\delta_t(H)$ & $\delta_t(F)$ \\ 0 & .3 & .04 \\ 1 & «.084|.094» («1|2») & .027"),
    table(r"& \multicolumn{2}{c}{Forward} \\ $t$ & H & F \\ 1 & .3 & .04 \\ 2 & «.0904|.0804» & .0342"),
    table(r"& $\pi$ & H & F & normal & cold \\ H & .6 & .7 & «.3|.2» & .5 & .4 \\ F & .4 & .4 & .6 & «.1|.2» & .3"),
    table(r"t & $\gamma_t(F)$ (\%) & $-\ln \alpha_t(H)$ \\ 2 & «37.7|47.7» & «2.404|2.504»"),
    table(
        r"$y_1$ & $y_2$ & $y_3$ & $P(x, y)$ \\ H & H & H & .00588 \\ H & H & F & «.01512|.016» \\ H & F & F & .00972"
    ),
    table(r"& H & F \\ $P(q_2 = \cdot \mid O)$ & .623 & «.377|.477» \\ $\pi$ & .6 & .4"),
    r"$\alpha_1(H) = «0.3|0.4» \; \alpha_1(F) = «0.04|0.05»$ and $\delta_2(H) = «0.28|0.38» \; \delta_1(H) = 0.084$",
    r"$P(\text{``cold''} \mid H) = «0.4|0.3»$ and $P(Q^* \mid O) = «0.417|0.517»$",
    table(r"Day & 1 & 2 & 3 \\ Viterbi state & H & «H|F» & F"),
]
CHOICE = re.compile(r"«(.*?)\|(.*?)»")


@pytest.mark.parametrize("text", HABITS)
def test_a_habit_is_passed_when_right_and_flagged_when_wrong(text, check):
    report = check(CHOICE.sub(r"\1", text), problem="healthy-fever")
    assert (report.faults, report.unchecked) == ([], ())
    for choice in CHOICE.finditer(text):
        wrong = CHOICE.sub(r"\1", text[: choice.start()] + choice[2] + text[choice.end() :])
        assert len(check(wrong, problem="healthy-fever").faults) in (1, 2), wrong


@pytest.mark.parametrize(
    "text",
    [
        r"True or false: $\alpha_2(H) = 0.2$?",
        r"If $\pi_H = 0.5$, what changes? Many students wrote $\alpha_2(H) = 0.226$.",
        r"Candidate for $\delta_2(H)$: $0.04 \times 0.4 \times 0.4 = 0.0064$",
        r"The Viterbi scores for Healthy at time 2 are 0.21 and 0.016.",
        r"Find $\alpha_2(H)$. Solution: $0.3 \times 0.7 = 0.21$. Add 0.016 and multiply by 0.4.",
        r"Backtracking, we visit F, H, H.",
        r"$\delta_0(H) = 0.6$, $\delta_1(H) = 0.3$ and $\delta_1(F) = 0.04$",
        table(r"& H & F \\ Start & 0.6 & 0.4 \\ Other clinic & 0.9 & 0.1"),
        r"An unrelated chain has $P(x_1 = 1) = 0.002$.",
        table(r"$t$ & $\delta_t(H)$ & Best previous \\ 3 & 0.00588 & Healthy"),
    ],
)
def test_what_claims_no_cell_raises_no_alarm(text, check):
    assert check(text, problem="healthy-fever").faults == []


def test_a_list_of_the_states_is_no_path(check):
    report = check("The tags are X, Y, Z. Run Viterbi over X, Y, Z.", problem="precept4")
    assert (report.claims, report.unchecked) == ((), ())


def test_a_path_is_patched_in_the_authors_own_names(check):
    (fault,) = check(r"The best path is $S_1 \to S_2 \to S_2$.", problem="healthy-fever").faults
    assert fault.correction == "S_1 → S_1 → S_2"


def test_a_number_given_for_a_formula_in_the_unknowns_is_flagged(check):
    (fault,) = check(r"$\alpha_2(Fair) + \alpha_2(Bent) = 0.9$", problem="unknown-coin").faults
    assert (fault.written, fault.correction) == ("0.9", "")


def test_a_homework_may_have_a_part_without_states(check):
    parts = {"q1": str(PROBLEMS / "healthy-fever.yaml"), "q2": str(PROBLEMS / "calculator.yaml")}
    homework = write("homework.yaml", {"title": "Week 9", "problems": parts})
    report = hmmcheck.verify(
        homework, write("notes.md", r"$\sum_i \alpha_3(i) = 0.0363$" + "\n# Next\nproduct = 3.4e-8")
    )
    assert [(claim.line, claim.holds) for claim in report.claims] == [(1, True), (3, False)]
