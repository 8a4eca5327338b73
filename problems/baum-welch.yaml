title: One step of Baum-Welch
source: The starting model of Jason Eisner's forward-backward spreadsheet, on the first four days of its diary.
notation: rabiner
text: |
  We have a rough guess at how the weather drives the eating of ice cream, and a short diary of how many were eaten.
  Improve the guess by one step of expectation maximisation.

states: [C, H]
symbols: [1, 2, 3]
initial: [0.5, 0.5]
transition:
  C: [0.8, 0.1]
  H: [0.1, 0.8]
emission:
  C: [0.7, 0.2, 0.1]
  H: [0.1, 0.2, 0.7]
final: [0.1, 0.1]
observations: 2 3 3 2

questions:
  - {ask: gamma, points: 4, text: 'Find the probability of each state on each day, given the diary.'}
  - {ask: xi_1, points: 2, text: Find the probability of each pair of states on the first two days.}
  - {ask: em_initial, text: Re-estimate the first day's weather.}
  - {ask: em_transition, text: Re-estimate the transitions.}
  - {ask: em_final, text: Re-estimate the probabilities of stopping.}
  - {ask: em_emission(H), text: Re-estimate what is eaten on a hot day.}

claims:
  - alpha = [[0.1, 0.1], [0.009, 0.063], [0.00135, 0.03591], [0.0009342, 0.0057726]]
