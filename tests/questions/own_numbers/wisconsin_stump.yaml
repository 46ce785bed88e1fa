# Wisconsin CS540 past exam problems, 2023: the best accuracy of a stump. The numbers are ours.
model: custom
given: {x: [1, 2, 3, 4, 5, 6, 7, 8], y: [0, 0, 1, 0, 0, 1, 1, 1]}
algorithm: |
  a = array([mean((x > t) == y) for t in x])  # accuracy if class 1 is above the threshold
  a_max = max(maximum(a, 1 - a))              # best accuracy
