model: custom
title: k-means, written as formulas
given:
  X: [[1, 1], [2, 1], [4, 3], [5, 5]]
  C: [[0, 2], [3, 1]]
algorithm: |
  for round in range(2):
      D = norm(X[:, None] - C, axis=2)  # distance
      c = argmin(D, axis=1)             # nearest centre
      C = [mean(X[c == k], axis=0) for k in range(2)]  # centre
wrong:
  root_left_out:
    says: the square root was left out
    instead: D = sum((X[:, None] - C) ** 2, axis=2)
