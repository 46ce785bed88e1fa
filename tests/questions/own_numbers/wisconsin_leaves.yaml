# Wisconsin CS540 past exam problems, 2023: the labels for the leaves of a given tree.
# The numbers are ours. The tree is given as the leaf that each sample reaches.
model: custom
given: {leaf: [1, 1, 1, 2, 2, 3, 3, 3], y: [1, 0, 1, 0, 0, 0, 1, 1]}
algorithm: |
  for k in range(1, 4):
      p = mean(y[leaf == k])  # share of class 1 in the leaf
      c = p > 0.5             # label of the leaf
