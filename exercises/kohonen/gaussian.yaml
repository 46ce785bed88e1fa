model: kohonen
title:
  en: A Gaussian neighbourhood
  pl: Sąsiedztwo gaussowskie
  ru: Гауссова функция соседства
samples: [[1, 2], [8, 6]]
weights: [[2, 4], [5, 3], [7, 8]]
neighbourhood: gaussian
sigma: [2, 1]
epochs: 2
