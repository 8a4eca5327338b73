title: Three urns
notation: rabiner
states: [S1, S2, S3]
symbols: [R, G]
initial: [0.2, 0.5, 0.3]
transition: {S1: [0.5, 0.2, 0.3], S2: [0.3, 0.6, 0.1], S3: [0.15, 0.25, 0.6]}
emission: {S1: [0.55, 0.45], S2: [0.4, 0.6], S3: [0.7, 0.3]}
observations: R G R
