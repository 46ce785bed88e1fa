model: perceptron
title:
  en: Batch learning
  pl: Uczenie wsadowe
  ru: Пакетное обучение
samples:
  - {x: [2, 3], target: 1}
  - {x: [3, -1], target: -1}
  - {x: [-1, 2], target: 1}
weights: [1, -2]
bias: 2
mode: batch
epoch_error: running
stop: {max_epochs: 6}
