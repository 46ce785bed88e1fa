model: delta_rule
title:
  en: A logistic neuron
  pl: Neuron sigmoidalny
  ru: Логистический нейрон
activation: sigmoid
samples:
  - {x: [2, 1], target: 1}
  - {x: [-1, 3], target: 0}
  - {x: [3, -2], target: 1}
weights: [-0.4, 0.5]
bias: 0.2
learning_rate: 0.5
