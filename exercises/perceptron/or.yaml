model: perceptron
title:
  en: A perceptron learns OR
  pl: Perceptron uczy się funkcji OR
  ru: Персептрон изучает функцию ИЛИ
samples:
  - {x: [-1, -1], target: -1}
  - {x: [-1, 1], target: 1}
  - {x: [1, -1], target: 1}
  - {x: [1, 1], target: 1}
weights: [-3, -1]
bias: 1
epoch_error: none
stop: {max_epochs: 6}
