title: The village doctor
source: The example in Wikipedia's article on the Viterbi algorithm.
notation: rabiner
text: |
  A doctor can't see whether a patient has a fever, and only hears how they feel on each visit.

states: [Healthy, Fever]
symbols: [normal, cold, dizzy]
initial: [0.6, 0.4]
transition:
  Healthy: [0.7, 0.3]
  Fever: [0.4, 0.6]
emission:
  Healthy: [0.5, 0.4, 0.1]
  Fever: [0.1, 0.3, 0.6]
observations: normal cold dizzy

questions:
  - {ask: delta, text: Fill in the Viterbi table.}
  - {ask: backpointer_2, text: Give the backpointers for the second visit.}
  - {ask: backpointer_3, text: And for the third.}
  - {ask: path, text: 'What is the most probable history?'}
  - {ask: path_probability, figures: 4, text: 'How probable is it, together with what the patient said?'}
  - {ask: 'conditional(Healthy,Fever,Fever)', text: 'How probable is this history, given what the patient said?'}

claims:
  - delta = [[0.3, 0.04], [0.084, 0.027], [0.00588, 0.01512]]
  - path = Healthy Healthy Fever
