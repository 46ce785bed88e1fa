model: svm
title:
  en: A margin by inspection
  pl: Margines wyznaczony z rysunku
  ru: Зазор по чертежу
samples: [[0, 1], [2, 2], [2, 0], [4, 6], [3, 8], [7, 6]]
labels: [0, 0, 0, 1, 1, 1]
classify: [[1, 6], [5, 1]]
