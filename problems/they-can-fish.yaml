title: They can fish
source: The scores of Jacob Eisenstein, Natural Language Processing (notes), figure 7.1.
text: |
  This tagger has scores in place of probabilities. A tagging's score is the sum of its parts, and the highest wins.

states: [N, V]
symbols: [they, can, fish]
entries: scores
initial: [-1, -2]
transition:
  N: [-3, -1]
  V: [-1, -3]
emission:
  N: [-2, -3, -3]
  V: [-10, -1, -3]
final: [-1, -1]
observations: they can fish

questions:
  - {ask: 'joint(N,V,V)', text: Score this tagging.}
  - {ask: omega, text: Fill in the Viterbi table.}
  - {ask: path, text: Find the best tagging.}
  - {ask: path_probability, text: 'What is its score?'}

claims:
  - omega = [[-3, -12], [-9, -5], [-9, -11]]
  - path = N V N
  - path_probability = -10
