model: backprop
title:
  en: Two batches, and the network after them
  pl: Dwa kroki wsadowe i sieć po nich
  ru: Два пакетных шага и сеть после них
samples:
  - {x: [1, 2], target: [2]}
  - {x: [2, -1], target: [-1]}
layers:
  - {weights: [[0.5, 0.2]], bias: 0.1, activation: relu}
  - {weights: [[0.8]], bias: 0.2, activation: linear}
epochs: 2
mode: batch
reduction: mean
forward_after: true
learning_rate: 0.2
decimals: 4
