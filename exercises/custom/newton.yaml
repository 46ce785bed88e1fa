model: custom
title: Newton's method for a square root
given: {a: 19, x: 9, eps: 0.01}
algorithm: |
  while abs(x ** 2 - a) > eps:
      f = x ** 2 - a       # residual
      x = x - f / (2 * x)  # estimate
