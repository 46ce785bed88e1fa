model: linear_regression
title:
  en: Two steps of batch gradient descent
  pl: Dwa kroki wsadowego spadku gradientu
  ru: Два шага пакетного градиентного спуска
x: [1, 2, 3, 4]
y: [3, 4, 7, 9]
weights: [1]
bias: 0.5
learning_rate: 0.1
epochs: 2
predict: [5]
