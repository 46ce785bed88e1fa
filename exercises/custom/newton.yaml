model: custom
title:
  en: Newton's method for a square root
  pl: Metoda Newtona dla pierwiastka
  ru: Метод Ньютона для квадратного корня
given: {a: 19, x: 9, eps: 0.1}
algorithm: |
  while abs(x ** 2 - a) > eps:
      f = x ** 2 - a       # residual
      x = x - f / (2 * x)  # estimate
usual_ranges: {a: [11, 60], x: [8, 15]}
translations:
  pl:
    residual: residuum
    estimate: przybliżenie
  ru:
    residual: невязка
    estimate: приближение
