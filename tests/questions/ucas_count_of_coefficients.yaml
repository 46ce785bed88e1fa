# Pattern recognition homework, chapters 2-3 (China)
model: custom
given: {n: 3}
algorithm: |
  N1 = n + 1                  # coefficients of a linear function
  N2 = (n + 1) * (n + 2) / 2  # coefficients of a quadratic one
