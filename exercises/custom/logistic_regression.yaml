model: custom
title:
  en: Logistic regression
  pl: Regresja logistyczna
  ru: Логистическая регрессия
given:
  X: [[2, 1], [1, 3], [-1, -2]]
  D: [1, 0, 1]
  w: [0.5, -0.3]
  b: 0.1
  eta: 0.4
algorithm: |
  for epoch in range(2):
      for x, d in zip(X, D):
          z = b + x @ w              # weighted sum
          p = 1 / (1 + exp(-z))      # probability
          w = w + eta * (d - p) * x  # weight
          b = b + eta * (d - p)      # bias
wrong:
  rate_left_out:
    says: the learning rate was left out
    instead: |
      w = w + (d - p) * x
      b = b + (d - p)
picture: {points: X, classes: D, weights: w, bias: b}
usual_ranges: {X: [-3, 3]}
translations:
  pl:
    weighted sum: suma ważona
    probability: prawdopodobieństwo
    weight: waga
    bias: waga progowa
    the learning rate was left out: pominięto współczynnik uczenia
  ru:
    weighted sum: взвешенная сумма
    probability: вероятность
    weight: вес
    bias: смещение
    the learning rate was left out: пропущен коэффициент скорости обучения
