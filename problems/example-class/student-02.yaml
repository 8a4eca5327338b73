# A made-up example: right, with every step rounded to four places as it was worked.
student: student-02
initial: {C: 0.6, D: 0.4}
transition:
  C: [0.4, 0.6]
  D: [0.75, 0.25]
emission:
  C: {win: 0.5, league: 0.375, Liverpool: 0.125}
  D: {win: 0.1667, league: 0.1667, Liverpool: 0.6667}
alpha:
  - [0.075, 0.2667]
  - [0.115, 0.0186]
  - [0.0225, 0.0123]
likelihood: 0.0348
beta:
  - [0.0823, 0.1072]
  - [0.25, 0.3229]
  - [1, 1]
posterior_2: [0.8261, 0.1726]
posterior_3(C): 0.6466
mbr_2: C
omega:
  - [0.075, 0.2667]
  - [0.1, 0.0111]
  - [0.015, 0.01]
backpointer:
  - [START, START]
  - [D, D]
  - [C, C]
path | Y_3=C: D C C
