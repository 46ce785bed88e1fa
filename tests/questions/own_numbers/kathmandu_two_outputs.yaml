# Kathmandu University ETEG425, 2021: a perceptron with two outputs, and then a test.
# The rate and the initial weights are the paper's, and the samples are ours.
model: perceptron
activation: unipolar
samples:
  - {x: [1, 0, 1], target: [1, 0]}
  - {x: [0, 1, 1], target: [0, 1]}
weights: [[0.25, 0.25, 0.25], [0.25, 0.25, 0.25]]
learning_rate: 0.9
epochs: 1
epoch_error: none
classify: [[1, 0, 0]]
