model: least_squares
title:
  en: Ridge regression on two inputs
  pl: Regresja grzbietowa z dwoma wejściami
  ru: Гребневая регрессия с двумя признаками
x: [[0, 1], [1, 2], [2, 1], [2, 3]]
y: [3, 4, 5, 7]
ridge: 1
predict: [[3, 2]]
