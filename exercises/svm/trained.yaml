model: svm
title:
  en: A machine with given weights
  pl: Maszyna o danych wagach
  ru: Машина с заданными весами
weights: [2, 1]
bias: -7
samples: [[3, 2], [5, 1], [4, 4], [1, 4], [1, 2]]
labels: [1, 1, 1, -1, -1]
classify: [[2, 5], [2, 1]]
