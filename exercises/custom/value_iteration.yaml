model: custom
title:
  en: Value iteration
  pl: Iteracja wartości
  ru: Итерация по ценности
statement:
  en: R has a row for each state and a column for each action. P has a matrix of transitions for each action.
  pl: R ma wiersz dla każdego stanu i kolumnę dla każdej akcji. P ma macierz przejść dla każdej akcji.
  ru: В R строки отвечают состояниям, а столбцы действиям. В P для каждого действия дана матрица переходов.
given:
  P: [[[0.8, 0.2], [0.3, 0.7]], [[0.1, 0.9], [0.6, 0.4]]]
  R: [[5, 2], [-1, 3]]
  V: [2, 7]
  gamma: 0.9
algorithm: |
  for round in range(2):
      Q = R + gamma * (P @ V).T  # value of an action
      V = max(Q, axis=1)         # value of a state
  policy = argmax(Q, axis=1)     # best action
labels: {policy: [stay, move]}
wrong:
  discount_left_out:
    says: the discount was left out
    instead: Q = R + (P @ V).T
usual_ranges: {R: [-5, 8], P: [0.1, 0.9]}
translations:
  pl:
    value of an action: wartość akcji
    value of a state: wartość stanu
    best action: najlepsza akcja
    the discount was left out: pominięto dyskonto
  ru:
    value of an action: ценность действия
    value of a state: ценность состояния
    best action: лучшее действие
    the discount was left out: пропущен коэффициент дисконтирования
