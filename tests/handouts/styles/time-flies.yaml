title: Time flies fast
notation: jurafsky
states: [N, V]
symbols: [time, flies, fast]
initial: [0.7, 0.3]
transition: {N: [0.3, 0.5], V: [0.6, 0.1]}
final: [0.2, 0.3]
emission: {N: [0.5, 0.4, 0.1], V: [0.1, 0.6, 0.3]}
observations: time flies fast
