model: custom
title:
  en: Standardising a feature
  pl: Standaryzacja cechy
  ru: Стандартизация признака
given:
  x: [4, 9, 5, 12, 7]
algorithm: |
  mu = mean(x)                                     # mean
  sigma = sqrt(sum((x - mu) ** 2) / (len(x) - 1))  # standard deviation
  z = (x - mu) / sigma                             # standard score
wrong:
  divided_by_variance:
    says: the variance stands in place of the standard deviation
    instead: z = (x - mu) / sigma ** 2
usual_ranges: {x: [1, 15]}
translations:
  pl:
    mean: średnia
    standard deviation: odchylenie standardowe
    standard score: wartość standaryzowana
    the variance stands in place of the standard deviation: zamiast odchylenia standardowego użyto wariancji
  ru:
    mean: среднее
    standard deviation: стандартное отклонение
    standard score: стандартизованное значение
    the variance stands in place of the standard deviation: вместо стандартного отклонения взята дисперсия
