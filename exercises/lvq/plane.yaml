model: lvq
title:
  en: Two prototypes in the plane
  pl: Dwa prototypy na płaszczyźnie
  ru: Два прототипа на плоскости
samples: [[1, 3], [4, 5], [7, 4], [3, 1]]
targets: [A, A, B, B]
weights: [[2, 2], [6, 5]]
classes: [A, B]
learning_rate: 0.2
