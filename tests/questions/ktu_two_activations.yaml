# KTU CS361 Soft Computing, December 2019: a neuron's output with two activations.
# Our record of the paper does not name them, so these two are assumed.
model: forward_pass
samples: [[0.7, 0.8]]
weights: [0.2, 0.3]
bias: 0.9
activations: [sigmoid, bipolar_sigmoid]
