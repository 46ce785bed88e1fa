# KTU CS361 Soft Computing, December 2019: a McCulloch-Pitts neuron for NOR.
model: forward_pass
samples:
  - {x: [0, 0], target: 1}
  - {x: [0, 1], target: 0}
  - {x: [1, 0], target: 0}
  - {x: [1, 1], target: 0}
activation: unipolar
at_zero: high
weights: student
threshold: student
compare_threshold: true
