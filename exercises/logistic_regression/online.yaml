model: logistic_regression
title:
  en: Learning from one sample at a time
  pl: Uczenie po każdej próbce
  ru: Обучение по одному примеру
x: [2, -1, 3]
y: [1, -1, 1]
weights: [-0.5]
bias: 0.4
learning_rate: 0.4
mode: online
