title: Liverpool win league
source: Carnegie Mellon 10-601, Recitation 7 (Hidden Markov Models), November 2022. The data and numbers are the handout's.
text: |
  A tagger has two tags, $C$ and $D$, and has seen three tagged sentences. Learn an HMM from them, adding a
  pseudocount of 1 to every count, and then use it on a new sentence.

states: [C, D]
symbols: [win, league, Liverpool]
training:
  - win_C league_C Liverpool_D
  - win_C Liverpool_D league_C
  - Liverpool_D win_C
pseudocount: 1
observations: Liverpool win league

questions:
  - {ask: initial, text: Estimate the distribution of the first tag.}
  - {ask: transition, text: Estimate the transition matrix.}
  - {ask: emission, text: Estimate the emission matrix.}
  - {ask: alpha, places: 4, text: Run the forward algorithm on the new sentence.}
  - {ask: likelihood, places: 4, text: 'How probable is the sentence, summed over all its taggings?'}
  - {ask: beta, places: 4, text: Run the backward algorithm.}
  - {ask: posterior_2, places: 4, text: 'Given the whole sentence, how probable is each tag for the second word?'}
  - {ask: P(Y_3 = C | x), places: 4, text: 'And how probable is $C$ for the third word?'}
  - {ask: mbr_2, text: 'Which tag does minimum Bayes risk decoding give the second word?'}
  - {ask: omega, text: Fill in the Viterbi table.}
  - {ask: backpointer, text: Record the backpointers.}
  - {ask: path | Y_3=C, text: You are told that the last word is tagged $C$. Find the most probable tagging.}

# The numbers as the handout prints them, errors included. `hmmcheck verify` finds the errors.
claims:
  - initial_count = [2, 1]
  - initial_pseudocount = [3, 2]
  - pi(C) = 3/5
  - transition_count = [[1, 2], [2, 0]]
  - transition_pseudocount = [[2, 3], [3, 1]]
  - B = [[2/5, 3/5], [3/4, 1/4]]
  - A = [[1/2, 3/8, 1/8], [1/6, 1/6, 2/3]]
  - alpha_1 = [0.075, 0.2667]
  - alpha_2 = [0.1150, 0.0186]
  - alpha_3 = [0.0225, 0.0123]
  - P(x) = 0.0348
  - beta_3 = [1, 1]
  - beta_2 = [0.25, 0.3229]
  - beta_2(D) = 0.3329  # as it is copied into the working for beta_1
  - beta_1 = [0.0823, 0.1072]
  - P(Y_2 = C | x) = 0.8261
  - P(Y_2 = D | x) = 0.1726
  - P(Y_3 = C | x) = 0.6466
  - mbr_2 = C
  - omega_0(START) = 1
  - omega_1 = [1/8 * 1 * 3/5, 4/15]
  - omega_2 = [1/10, 1/90]
  - omega_3 = [3/200, 1/100]
  - b_1 = [START, START]
  - b_2 = [D, D]
  - b_3 = [C, C]
  - b_4(END) = C
  - path = START-D-C-C-END
