model: custom
title:
  en: The forward algorithm
  pl: Algorytm prefiksowy (forward)
  ru: Алгоритм прямого хода
given:
  pi: [0.6, 0.4]
  A: [[0.7, 0.3], [0.4, 0.6]]
  B: [[0.9, 0.1], [0.2, 0.8]]
  o: [1, 2, 2, 1]
significant: 3
algorithm: |
  alpha = pi * B[:, o[0] - 1]
  for t in range(1, len(o)):
      alpha = (alpha @ A) * B[:, o[t] - 1]  # forward probability
  P = sum(alpha)                            # probability of the sequence
wrong:
  transitions_transposed:
    says: the transitions were read by columns
    instead: alpha = (A @ alpha) * B[:, o[t] - 1]
usual_ranges: {pi: [0.1, 0.9], A: [0.1, 0.9], B: [0.1, 0.9]}
translations:
  pl:
    forward probability: prawdopodobieństwo prefiksu
    probability of the sequence: prawdopodobieństwo ciągu
    the transitions were read by columns: przejścia odczytano kolumnami
  ru:
    forward probability: прямая вероятность
    probability of the sequence: вероятность последовательности
    the transitions were read by columns: переходы прочитаны по столбцам
