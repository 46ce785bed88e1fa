# KTU CS361 Soft Computing, December 2019: a perceptron for four bipolar vectors.
model: perceptron
samples:
  - {x: [1, 1, -1, -1], target: 1}
  - {x: [1, -1, 1, -1], target: 1}
  - {x: [-1, -1, -1, 1], target: -1}
  - {x: [-1, -1, 1, 1], target: -1}
weights: [0, 0, 0, 0]
bias: 0
at_zero: zero
epoch_error: none
