# KTU CS361 Soft Computing, December 2019: operations on two fuzzy sets. The sets are ours.
model: custom
given: {A: [0.2, 0.5, 0.9, 1], B: [0.6, 0.4, 0.3, 0]}
algorithm: |
  U = maximum(A, B)      # union
  I = minimum(A, B)      # intersection
  C = 1 - A              # complement
  D = minimum(A, 1 - B)  # difference
  P = A * B              # algebraic product
  S = A + B - P          # algebraic sum
