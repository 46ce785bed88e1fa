# Kathmandu University ETEG425, 2021: a step of backpropagation, and then a new forward pass.
# The target and the rate are the paper's, and the network is ours.
model: backprop
samples: [{x: [0.35, 0.9], target: [1]}]
layers:
  - {weights: [[0.1, 0.8], [0.4, 0.6]]}
  - {weights: [[0.3, 0.9]]}
learning_rate: 1
forward_after: true
decimals: 4
