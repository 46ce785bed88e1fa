model: custom
title: The forward algorithm
given:
  start: [0.6, 0.4]
  A: [[0.7, 0.3], [0.4, 0.6]]
  B: [[0.9, 0.1], [0.2, 0.8]]
  o: [0, 1, 1]
significant: 3
algorithm: |
  alpha = start * B[:, o[0]]
  for t in range(1, len(o)):
      alpha = (alpha @ A) * B[:, o[t]]  # forward probability
  P = sum(alpha)  # probability of the sequence
