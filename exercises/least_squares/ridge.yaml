model: least_squares
title:
  en: Ridge regression on two inputs
  pl: Regresja grzbietowa z dwoma wejściami
  ru: Гребневая регрессия с двумя признаками
x: [[1, 0], [2, 1], [0, 1], [1, 2]]
y: [3, 8, 2, 7]
ridge: 2
predict: [[2, 3]]
