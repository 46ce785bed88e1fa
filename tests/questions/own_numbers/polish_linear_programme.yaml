# A Polish test on artificial intelligence, university not named: a linear programme with two
# variables and two constraints. It is max c·x for A·x ≤ b and x ≥ 0, and its numbers are ours.
model: custom
given: {A: [[1, 2], [3, 1]], b: [8, 9], c: [2, 3]}
algorithm: |
  p = [min(b / A[:, 0]), 0]    # corner on the first axis
  q = [0, min(b / A[:, 1])]    # corner on the second axis
  r = inv(A) @ b               # corner where the constraints meet
  f = [c @ p, c @ q, c @ r]    # objective at the corners
  f_max = max(f)               # greatest value
