model: perceptron
title:
  en: A perceptron with two outputs
  pl: Perceptron o dwóch wyjściach
  ru: Персептрон с двумя выходами
activation: unipolar
samples:
  - {x: [2, 1], target: [1, 0]}
  - {x: [-1, 2], target: [0, 1]}
  - {x: [1, 3], target: [1, 1]}
weights: [[-1, 1], [1, -1]]
bias: [0.25, -0.25]
learning_rate: 0.5
epochs: 2
epoch_error: running
