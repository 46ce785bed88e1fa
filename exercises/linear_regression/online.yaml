model: linear_regression
title:
  en: Stochastic gradient descent with a penalty
  pl: Stochastyczny spadek gradientu z regularyzacją
  ru: Стохастический градиентный спуск с регуляризацией
x: [[1, 2], [2, -1], [-1, 1]]
y: [4, 3, 2]
weights: [1, -1]
bias: 2
learning_rate: 0.1
mode: online
loss: squared
ridge: 1
final_loss: true
