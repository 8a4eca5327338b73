title: A sticky coin of unknown stickiness
source: An exercise of our own, on the two-coin model of Rabiner's tutorial (Proceedings of the IEEE, 1989).
notation: rabiner
text: |
  Someone behind a curtain tosses one of two coins, and calls out the result. After tossing the fair coin they keep it
  with probability $p$. Give your answers as formulas in $p$.

states: [Fair, Bent]
symbols: [H, T]
parameters: {p: [0, 1]}
initial: [2/3, 1/3]
transition:
  Fair: [p, 1 - p]
  Bent: [1/4, 3/4]
emission:
  Fair: [1/2, 1/2]
  Bent: [4/5, 1/5]
observations: H T

questions:
  - {ask: alpha, text: Fill in the forward table.}
  - {ask: likelihood, text: 'How probable are the calls?'}
  - {ask: 'posterior_2(Fair)', text: 'Given the calls, how probable is it that the last toss was of the fair coin?'}
  - {ask: 'delta_2(Fair)', text: Give the Viterbi value of the fair coin at the last toss.}

claims:
  - alpha_1 = [1/3, 4/15]
  - alpha_2(Fair) = (5p + 1)/30
