# Pattern recognition homework, chapters 2-3 (China)
model: custom
given: {M: 10, k: 3}
algorithm: |
  a = k + 1                      # functions for the separate classes and the rest
  b = (M - k) * (M - k - 1) / 2  # functions for the pairs of the rest
  N = a + b
