model: custom
title: Logistic regression
given:
  X: [[2, 1], [1, 3], [-1, -2]]
  D: [1, 0, 1]
  w: [0.5, -0.3]
  b: 0.1
  eta: 0.4
algorithm: |
  for epoch in range(2):
      for x, d in zip(X, D):
          z = b + x @ w              # weighted sum
          p = 1 / (1 + exp(-z))      # probability
          w = w + eta * (d - p) * x  # weight
          b = b + eta * (d - p)      # bias
wrong:
  rate_left_out:
    says: the learning rate was left out
    instead: |
      w = w + (d - p) * x
      b = b + (d - p)
