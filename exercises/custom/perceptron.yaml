model: custom
title:
  en: A perceptron, written as formulas
  pl: Perceptron zapisany wzorami
  ru: Перцептрон, записанный формулами
given:
  X: [[1, 1], [3, 2], [3, 5], [4, 1]]
  D: [1, -1, 1, -1]
  w: [2, 3]
  b: 3
algorithm: |
  for epoch in range(10):
      _changes = 0
      for x, d in zip(X, D):
          s = b + x @ w           # weighted sum
          y = 1 if s > 0 else -1  # output
          if y != d:
              w = w + d * x       # weight
              b = b + d           # bias
              _changes += 1
      if _changes == 0:
          break
wrong:
  correction_subtracted:
    says: the correction was subtracted
    instead: |
      w = w - d * x
      b = b - d
picture: {points: X, classes: D, weights: w, bias: b}
usual_ranges: {X: [-5, 5], w: [-4, 4]}
translations:
  pl:
    weighted sum: suma ważona
    output: wyjście
    weight: waga
    bias: waga progowa
    the correction was subtracted: poprawkę odjęto
  ru:
    weighted sum: взвешенная сумма
    output: выход
    weight: вес
    bias: смещение
    the correction was subtracted: поправка вычтена
