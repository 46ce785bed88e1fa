model: logistic_regression
title:
  en: The chance of passing
  pl: Szansa na zdanie egzaminu
  ru: Шансы сдать экзамен
columns: [hours, result]
classes: [fail, pass]
weights: [0.8]
bias: -4
predict: [3, 6, 8]
odds: true
boundary: true
