title: Label bias
source: Part of the five-state example that is often used to teach the label bias problem of Lafferty, McCallum and Pereira (2001).
kind: memm
text: |
  A MEMM normalises each step by itself, so a state with few ways out gives each of them a large probability.
  State 1 has two ways out here. State 2 has five, of which only two are shown.

states: [1, 2]
entries: excerpt
initial: {1: 1}
steps:
  - {1: [0.4, 0.6], 2: [0.2, 0.2]}
  - {1: [0.45, 0.55], 2: [0.2, 0.3]}
  - {1: [0.5, 0.5], 2: [0.1, 0.3]}

questions:
  - {ask: greedy_path, text: 'Which path does always taking the best next step give?'}
  - {ask: 'conditional(1,2,1,2)', text: 'How probable is the path that changes state at every step?'}
  - {ask: omega, points: 4, text: Fill in the Viterbi table.}
  - {ask: path, text: Give a most probable path.}

claims:
  - conditional(1,1,1,1) = 0.09
  - conditional(1,2,2,2) = 0.054
