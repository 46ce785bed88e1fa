# Pattern recognition homework, chapters 2-3, apparently UCAS: a perceptron for three classes.
# The published rows, each with its bias last, are (-1, -1, -1), (0, 0, 0) and (2, 2, -2).
model: multiclass_perceptron
samples:
  - {x: [-1, -1], target: 1}
  - {x: [0, 0], target: 2}
  - {x: [1, 1], target: 3}
weights: [[0, 0], [0, 0], [0, 0]]
bias: [0, 0, 0]
