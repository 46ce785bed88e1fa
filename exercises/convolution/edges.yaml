model: convolution
title:
  en: An edge filter with a stride
  pl: Filtr krawędzi z krokiem
  ru: Фильтр границ с шагом
input:
  - [1, 3, 0, 2, 4]
  - [2, 5, 1, 0, 3]
  - [0, 4, 2, 1, 1]
  - [3, 1, 5, 2, 0]
  - [1, 2, 0, 4, 2]
kernel: [[1, 0, -1], [2, 0, -2], [1, 0, -1]]
stride: 2
padding: 1
