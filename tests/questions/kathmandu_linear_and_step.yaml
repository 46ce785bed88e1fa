# Kathmandu University ETEG425, 2021: the output of a linear neuron, and of one with a step.
model: forward_pass
samples: [[10, -20, 4, -2]]
weights: [0.8, 0.2, -1, -0.9]
activations: [linear, unipolar]
