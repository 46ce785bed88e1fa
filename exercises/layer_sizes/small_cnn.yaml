model: layer_sizes
title:
  en: A small convolutional network
  pl: Mała sieć splotowa
  ru: Небольшая свёрточная сеть
input: [32, 32, 3]
layers:
  - {type: conv, filters: 8, kernel: 5, stride: 2, padding: 2}
  - {type: max_pool, size: 2}
  - {type: conv, filters: 16, kernel: 3, padding: 1}
  - {type: max_pool, size: 2}
  - flatten
  - {type: dense, units: 10}
