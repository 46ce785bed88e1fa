model: softmax
title:
  en: One step of a softmax classifier
  pl: Jeden krok klasyfikatora softmax
  ru: Один шаг softmax-классификатора
x: [2, -1]
weights: [[0.5, -0.2], [0.1, 0.4], [0.3, 0.2]]
bias: [0.2, 0.5, 0.4]
target: 3
learning_rate: 0.5
