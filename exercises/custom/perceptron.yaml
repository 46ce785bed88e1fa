model: custom
title: A perceptron, written as formulas
given:
  X: [[1, 1], [3, 2], [3, 5], [4, 1]]
  D: [1, -1, 1, -1]
  w: [2, 3]
  b: 3
algorithm: |
  for epoch in range(10):
      for x, d in zip(X, D):
          s = b + x @ w           # weighted sum
          y = 1 if s > 0 else -1  # output
          if y != d:
              w = w + d * x       # weight
              b = b + d           # bias
      errors = sum(where(b + X @ w > 0, 1, -1) != D)  # samples still wrong
      if errors == 0:
          break
wrong:
  sign_of_target:
    says: the correction was subtracted
    instead: |
      w = w - d * x
      b = b - d
