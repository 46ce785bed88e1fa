model: custom
title:
  en: A convolution with ReLU
  pl: Splot z funkcją ReLU
  ru: Свёртка с ReLU
given:
  X: [[1, 3, 2], [4, 2, 5], [3, 6, 1]]
  K: [[2, -1], [-3, 2]]
  b: 2
algorithm: |
  Z = [[b + sum(X[i:i + 2, j:j + 2] * K) for j in range(2)] for i in range(2)]  # feature
  A = relu(Z)                                                                   # activation
wrong:
  kernel_flipped:
    says: the kernel was flipped
    instead: Z = [[b + sum(X[i:i + 2, j:j + 2] * K[::-1, ::-1]) for j in range(2)] for i in range(2)]
usual_ranges: {X: [1, 7], K: [-3, 3]}
translations:
  pl:
    feature: cecha
    activation: aktywacja
    the kernel was flipped: odwrócono jądro
  ru:
    feature: признак
    activation: активация
    the kernel was flipped: ядро перевёрнуто
