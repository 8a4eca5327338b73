title: Walking, shopping and cleaning
source: The toy corpus of the Lisbon Machine Learning School's lab guide.
text: |
  Three short diaries record what someone did each day, and the weather. Learn an HMM that also models when a diary
  ends, and use it on a new one.

states: [rainy, sunny]
symbols: [walk, shop, clean, tennis]
training:
  - walk_rainy walk_sunny shop_sunny clean_sunny
  - walk_rainy walk_rainy shop_rainy clean_sunny
  - walk_sunny shop_sunny shop_sunny clean_sunny
final: learn
observations: walk walk shop clean

questions:
  - {ask: transition_count, points: 2, text: Count the transitions.}
  - {ask: transition, text: Estimate them. Stopping is one more way to leave a state.}
  - {ask: final, text: Estimate the probabilities of stopping.}
  - {ask: log likelihood, figures: 4, text: Find the natural log of the new diary's probability.}
  - {ask: posterior, points: 4, text: 'How probable is each kind of weather on each day, given the whole diary?'}
  - {ask: mbr_path, text: Give each day its most probable weather.}

# As the guide prints them.
claims:
  - final = [0, 0.375]
  - log likelihood = -5.06823232601
  - posterior_1 = [0.95738152, 0.04261848]
  - mbr_path = rainy rainy sunny sunny
