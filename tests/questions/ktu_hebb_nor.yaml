# KTU CS361 Soft Computing, December 2019: a Hebb net for NOR, with bipolar values.
model: hebb
samples:
  - {x: [1, 1], target: -1}
  - {x: [1, -1], target: -1}
  - {x: [-1, 1], target: -1}
  - {x: [-1, -1], target: 1}
weights: [0, 0]
bias: 0
