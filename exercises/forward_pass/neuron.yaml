model: forward_pass
title:
  en: One logistic neuron
  pl: Jeden neuron sigmoidalny
  ru: Один логистический нейрон
samples: [[1, 2], [-1, 3], [2, -1]]
weights: [0.4, -0.3]
bias: 0.5
activation: sigmoid
slope: 2
