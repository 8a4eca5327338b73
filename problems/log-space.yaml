title: Recurrences, plain and in log space
source: The derivations asked in Carnegie Mellon 10-601, Recitation 7 (November 2022), sections 1.4 and 2.2, on its model.
text: |
  Write $\pi_j$ for the initial probabilities, $B_{j,k}$ for the transitions and $A_{j,x_t}$ for the emissions.
  A rule in log space may use only the logs of these and of earlier cells.

states: [C, D]
symbols: [win, league, Liverpool]
initial: [3/5, 2/5]
transition:
  C: [2/5, 3/5]
  D: [3/4, 1/4]
emission:
  C: [1/2, 3/8, 1/8]
  D: [1/6, 1/6, 2/3]
observations: Liverpool win league

questions:
  - {ask: rule omega, points: 2, text: Derive Viterbi's recurrence.}
  - {ask: rule backpointer, text: Derive the rule for its backpointers.}
  - {ask: rule log alpha_1, text: Give the forward algorithm's base case in log space.}
  - {ask: rule log alpha, points: 2, text: Give its general step in log space.}
  - {ask: rule log beta_T, text: Give the backward algorithm's base case in log space.}
  - {ask: rule log beta, points: 2, text: Give its general step in log space.}
  - {ask: log alpha, points: 3, places: 3, text: 'Run the forward algorithm in log space, with the log-sum-exp trick.'}
  - {ask: log likelihood, places: 3, text: Finish with the log of the sentence's probability.}

claims:
  - rule omega = \max_{s_j} A_{s_k, x_t} \cdot B_{s_j, s_k} \cdot \omega_{t-1}(s_j)
  - rule log alpha_1 = \log(\pi_j) + \log(A_{jx_1})
  - rule log beta_T = 0
  - rule log beta = \log(\sum_{k=1}^{J} e^{\log(A_{kx_{t+1}}) + \log(\beta_{t+1}(k)) + \log(B_{jk})})
