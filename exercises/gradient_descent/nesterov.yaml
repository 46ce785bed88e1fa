model: gradient_descent
title:
  en: Momentum that looks ahead
  pl: Metoda momentu z wyprzedzeniem
  ru: Метод моментов с заглядыванием вперёд
function: 2(x - 1)^2 + 3
start: 8
method: nesterov
learning_rate: 0.1
beta: 0.5
steps: 3
