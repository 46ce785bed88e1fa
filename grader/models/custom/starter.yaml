model: custom

# The numbers that the algorithm starts from: single numbers,
# vectors and matrices.
given:
  X: [[2, 1], [1, 3], [-1, -2]]
  D: [1, 0, 1]
  w: [0.5, -0.3]
  b: 0.1
  eta: 0.4

# The calculation, in Python with numpy's meaning. Each assignment
# is a value that the student writes, unless its name starts with
# _. A comment on its line is its caption.
algorithm: |
  for x, d in zip(X, D):
      z = b + x @ w              # weighted sum
      p = 1 / (1 + exp(-z))      # probability
      w = w + eta * (d - p) * x  # weight
      b = b + eta * (d - p)      # bias

# Mistakes that you expect. The lines under "instead" replace the
# assignments to the same names. A student who works that way
# throughout is told so, and is charged once. You may leave this
# out.
wrong:
  rate_left_out:
    says: the learning rate was left out
    instead: |
      w = w + (d - p) * x
      b = b + (d - p)

variants: {seed: starter, ranges: {X: [-3, 3], w: [-0.9, 0.9]}}
