title: Ground control station
source: A San Diego State University answer key of 2017. The last column of emissions is inferred.
text: |
  Each of these words can be a verb or a noun. Work exactly, and watch for ties: any best answer earns the marks.

states: [v, n]
symbols: [ground, control, station]
initial: [0.5, 0.5]
transition:
  v: [0.1, 0.9]
  n: [0.5, 0.5]
emission:
  v: [0.3, 0.3, 0.4]
  n: [0.4, 0.3, 0.3]
observations: ground control station

questions:
  - {ask: omega, exact: true, text: Fill in the Viterbi table.}
  - {ask: path, text: Give a most probable tagging.}
  - {ask: path | Y_1=n, text: Give the most probable tagging in which the first word is a noun.}

claims:
  - omega = [[0.15, 0.2], [0.03, 0.0405], [0.0081, 0.0081]]
  - path = v n v
