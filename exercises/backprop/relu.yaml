model: backprop
title:
  en: One step through a ReLU layer
  pl: Jeden krok przez warstwę ReLU
  ru: Один шаг через слой ReLU
samples: [{x: [1, 2], target: 1}]
layers:
  - {weights: [[0.5, 0.5], [1, -0.25]], activation: relu}
  - {weights: [[2, -1]], activation: linear}
learning_rate: 0.1
