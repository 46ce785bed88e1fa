model: multiclass_perceptron
title:
  en: Three classes
  pl: Trzy klasy
  ru: Три класса
classes: [A, B, C]
samples:
  - {x: [2, 0], target: A}
  - {x: [0, 2], target: B}
  - {x: [-1, -2], target: C}
weights: [[1, 0], [1, 1], [0, 1]]
bias: [0, 0, 0]
stop: {max_epochs: 6}
