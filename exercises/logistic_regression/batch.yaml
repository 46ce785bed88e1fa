model: logistic_regression
title:
  en: Two steps of logistic regression
  pl: Dwa kroki regresji logistycznej
  ru: Два шага логистической регрессии
x: [[2, 1], [1, 3], [-1, 2], [3, -1]]
y: [1, 0, 0, 1]
weights: [0.4, 0.1]
bias: -0.3
learning_rate: 0.5
epochs: 2
ridge: 0.1
predict: [[2, 2]]
