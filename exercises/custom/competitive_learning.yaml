model: custom
title: Competitive learning
given:
  X: [[1, 2], [5, 4], [2, 0], [6, 6]]
  W: [[2, 3], [4, 2]]
  eta: 0.4
algorithm: |
  for x in X:
      d = norm(W - x, axis=1)         # distance
      k = argmin(d)                   # winner
      W[k] = W[k] + eta * (x - W[k])  # weight
