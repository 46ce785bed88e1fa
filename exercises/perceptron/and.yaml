model: perceptron
title:
  en: A perceptron learns AND
  pl: Perceptron uczy się funkcji AND
  ru: Персептрон изучает функцию И
activation: unipolar
samples:
  - {x: [0, 0], target: 0}
  - {x: [0, 1], target: 0}
  - {x: [1, 0], target: 0}
  - {x: [1, 1], target: 1}
weights: [0.1, 0.4]
bias: 0.1
learning_rate: 0.25
epoch_error: running
stop: {max_epochs: 6}
