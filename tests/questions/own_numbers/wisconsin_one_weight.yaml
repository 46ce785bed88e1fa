# Wisconsin CS540 past exam problems, 2023: one weight after one step, from given activations.
# The numbers are ours. The units are logistic, and the loss is half the squared error.
model: custom
given: {x: 2, h: 0.6, y: 0.8, d: 1, w: 0.5, v: -1, eta: 0.5}
algorithm: |
  _g = (y - d) * y * (1 - y) * v * h * (1 - h) * x  # gradient
  w_new = w - eta * _g                              # hidden unit's new weight
decimals: 4
