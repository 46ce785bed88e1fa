# The numbers are those of A. Tomkowska's lecture on neural networks (Politechnika Koszalińska).
model: perceptron
language: pl
samples:
  - {x: [1, 1], target: 1}
  - {x: [3, 2], target: -1}
  - {x: [3, 5], target: 1}
  - {x: [4, 1], target: -1}
weights: [2, 3]
bias: 3
