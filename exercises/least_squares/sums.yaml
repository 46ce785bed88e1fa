model: least_squares
title:
  en: A line from the sums
  pl: Prosta z sum
  ru: Прямая по суммам
method: sums
x: [-3, -1, 3, 5]
y: [8, 7, 3, 0]
correlation: true
predict: [1, 4]
