model: svm
title:
  en: The widest margin
  pl: Najszerszy margines
  ru: Наибольший зазор
samples: [[1, 1], [3, 1], [0, 4], [4, 5], [6, 4], [6, 6]]
labels: [-1, -1, -1, 1, 1, 1]
method: dual
classify: [[5, 3], [2, 3]]
