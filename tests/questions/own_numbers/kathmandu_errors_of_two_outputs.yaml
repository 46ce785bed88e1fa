# Kathmandu University ETEG425, 2021: the forward pass and the errors of a 2-2-2 network.
# The input is the paper's. Its weights are in a figure, so these are those of Matt Mazur's example.
model: backprop
samples: [{x: [0.05, 0.1], target: [0.01, 0.99]}]
layers:
  - {weights: [[0.15, 0.2], [0.25, 0.3]], bias: 0.35}
  - {weights: [[0.4, 0.45], [0.5, 0.55]], bias: 0.6}
find: loss
ask: [s, y, loss1, loss2, loss]
decimals: 4
