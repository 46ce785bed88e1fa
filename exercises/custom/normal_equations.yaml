model: custom
title:
  en: Linear regression by the normal equations
  pl: Regresja liniowa z równań normalnych
  ru: Линейная регрессия по нормальным уравнениям
given:
  X: [[1, 2], [2, 1], [3, 4], [5, 2]]
  y: [4, 3, 9, 8]
algorithm: |
  A = X.T @ X          # matrix of the equations
  c = X.T @ y          # right side
  w = inv(A) @ c       # weight
  r = y - X @ w        # residual
  MSE = mean(r ** 2)   # mean squared error
usual_ranges: {X: [1, 6], y: [2, 12]}
translations:
  pl:
    matrix of the equations: macierz układu
    right side: prawa strona
    weight: waga
    residual: reszta
    mean squared error: błąd średniokwadratowy
  ru:
    matrix of the equations: матрица системы
    right side: правая часть
    weight: вес
    residual: остаток
    mean squared error: среднеквадратичная ошибка
