model: pca
title:
  en: Components of a given covariance matrix
  pl: Składowe główne danej macierzy kowariancji
  ru: Главные компоненты заданной ковариационной матрицы
covariance: [[5, 2, 0], [2, 2, 0], [0, 0, 3]]
mean: [1, 2, -1]
components: 2
project: [[4, 3, 1], [-1, 4, 2]]
reconstruct: true
decimals: 2
