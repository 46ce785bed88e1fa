# Pattern recognition homework, chapters 2-3, apparently UCAS: a perceptron in three dimensions.
# The published answer is w = (2, -2, -2), b = 1.
model: perceptron
samples:
  - {x: [0, 0, 0], target: 1}
  - {x: [1, 0, 0], target: 1}
  - {x: [1, 0, 1], target: 1}
  - {x: [1, 1, 0], target: 1}
  - {x: [0, 0, 1], target: -1}
  - {x: [0, 1, 1], target: -1}
  - {x: [0, 1, 0], target: -1}
  - {x: [1, 1, 1], target: -1}
weights: [0, 0, 0]
bias: 0
at_zero: zero
epoch_error: none
