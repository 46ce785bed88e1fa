model: custom
title:
  en: Gradient descent with momentum
  pl: Metoda gradientu z momentem
  ru: Градиентный спуск с моментом
given: {w: [3, -2], a: [2, 3], eta: 0.1, beta: 0.6}
algorithm: |
  v = zeros(2)
  for step in range(3):
      g = 2 * a * w           # gradient
      v = beta * v - eta * g  # velocity
      w = w + v               # parameter
wrong:
  momentum_left_out:
    says: the momentum was left out
    instead: v = -eta * g
usual_ranges: {w: [-5, 5], a: [2, 4]}
translations:
  pl:
    step: krok
    gradient: gradient
    velocity: prędkość
    parameter: parametr
    the momentum was left out: pominięto moment
  ru:
    step: шаг
    gradient: градиент
    velocity: скорость
    parameter: параметр
    the momentum was left out: пропущен момент
