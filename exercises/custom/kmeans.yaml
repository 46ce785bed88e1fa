model: custom
title:
  en: k-means, written as formulas
  pl: Metoda k-średnich zapisana wzorami
  ru: Метод k-средних, записанный формулами
given:
  X: [[1, 1], [2, 1], [4, 3], [5, 5]]
  M: [[0, 2], [3, 1]]
algorithm: |
  for round in range(2):
      D = norm(X[:, None] - M, axis=2)                 # distance
      c = argmin(D, axis=1)                            # nearest centre
      M = [mean(X[c == k], axis=0) for k in range(2)]  # centre
wrong:
  root_left_out:
    says: the square root was left out
    instead: D = sum((X[:, None] - M) ** 2, axis=2)
picture: {points: X, classes: c, centres: M}
usual_ranges: {X: [0, 7]}
translations:
  pl:
    distance: odległość
    nearest centre: najbliższy środek
    centre: środek
    the square root was left out: pominięto pierwiastek
  ru:
    distance: расстояние
    nearest centre: ближайший центр
    centre: центр
    the square root was left out: пропущен квадратный корень
