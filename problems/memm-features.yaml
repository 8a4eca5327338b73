title: A 4-gram MEMM
source: The sentence and feature templates of Howard Chen's Precept 4 (February 2023). The weights and the last three features are ours.
kind: memm
text: |
  This tagger looks at the words and at up to three earlier tags. A feature that holds adds its weight to one tag's
  score, and a softmax turns the scores into probabilities.

states: [DT, NN, VBD, IN, NNP]
observations: The cat sat on
classes: {animal: [cat, dog]}
features:
  - {when: 'o[-2] = animal & s[-1] = VBD', tag: IN, weight: log(3)}
  - {when: 's[-2] = NN & s[-1] = VBD', tag: IN, weight: 0.5}
  - {when: 's[-3] = NNP', tag: IN, weight: -1}
  - {when: 's[-1] = START', tag: DT, weight: log(6)}
  - {when: 'o[0] = animal & s[-1] = DT', tag: NN, weight: log(4)}
  - {when: 's[-1] = NN', tag: VBD, weight: log(2)}

questions:
  - {ask: 'features(DT,NN,VBD,IN)', text: Give the feature vector for the last tag of this tagging.}
  - {ask: 'local(DT,NN,VBD,IN)', text: 'How probable is that last tag, given the three before it?'}
  - {ask: 'conditional(DT,NN,VBD,IN)', text: 'How probable is the whole tagging?'}
  - {ask: posterior_2, points: 2, text: 'Over all taggings, how probable is each tag for the second word?'}

# The slides give the first three entries.
claims:
  - features(DT,NN,VBD,IN) = [1, 1, 0, 0, 0, 0]
