# Pattern recognition homework, chapters 2-3, apparently UCAS: a boundary between normal classes.
# The published answer is -4·x1 - 4·x2 + 24 = 0.
model: gaussian_bayes
classes:
  - {name: ω1, samples: [[0, 0], [2, 0], [2, 2], [0, 2]]}
  - {name: ω2, samples: [[4, 4], [6, 4], [6, 6], [4, 6]]}
error_rate: false
