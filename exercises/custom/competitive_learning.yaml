model: custom
title:
  en: Competitive learning
  pl: Uczenie konkurencyjne
  ru: Конкурентное обучение
given:
  X: [[1, 2], [5, 4], [2, 0], [6, 6]]
  W: [[2, 3], [4, 2]]
  eta: 0.4
algorithm: |
  for x in X:
      d = norm(W - x, axis=1)         # distance
      k = argmin(d)                   # winner
      W[k] = W[k] + eta * (x - W[k])  # weight
wrong:
  moved_away:
    says: the winner was moved away from the sample
    instead: W[k] = W[k] - eta * (x - W[k])
picture: {points: X, centres: W}
usual_ranges: {X: [0, 7], W: [1, 6]}
translations:
  pl:
    distance: odległość
    winner: zwycięzca
    weight: waga
    the winner was moved away from the sample: zwycięzcę odsunięto od próbki
  ru:
    distance: расстояние
    winner: победитель
    weight: вес
    the winner was moved away from the sample: победитель отодвинут от примера
