model: convolution
title:
  en: Convolution, ReLU and pooling
  pl: Splot, ReLU i pooling
  ru: Свёртка, ReLU и пулинг
input:
  - [2, 0, 1, 3, 1]
  - [1, 3, 2, 0, 4]
  - [4, 1, 0, 2, 1]
  - [0, 2, 3, 1, 3]
  - [3, 6, 5, 0, 2]
kernel: [[2, -1], [1, 1]]
bias: -2
activation: relu
pooling: max
