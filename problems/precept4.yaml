title: I like cats
source: Howard Chen, Precept 4 (HMM, MEMM, and Viterbi Algorithm), February 2023. The tables are the slides'.
text: |
  A tagger with the three tags $X$, $Y$ and $Z$ has the tables below. Decode a sentence with the Viterbi algorithm.

states: [X, Y, Z]
symbols: [I, like, cats]
initial: [0.1, 0.2, 0.7]
transition:
  X: [0.2, 0.5, 0.3]
  Y: [0.4, 0.4, 0.2]
  Z: [0.6, 0.2, 0.2]
emission:
  X: [0.2, 0.1, 0.7]
  Y: [0.1, 0.8, 0.1]
  Z: [0.4, 0.3, 0.3]
observations: I like cats

questions:
  - {ask: omega, text: Fill in the Viterbi table.}
  - {ask: backpointer, text: 'For each cell, record the previous tag that gave it its value.'}
  - {ask: path, points: 2, text: Follow the backpointers to find the most probable tagging.}

# The slides end on this path, which their own tables don't give. `hmmcheck verify` finds that.
claims:
  - path = <Z, Y, Z>
