model: layer_sizes
title:
  en: A classifier of texts
  pl: Klasyfikator tekstów
  ru: Классификатор текстов
input: [50]
sequence: true
layers:
  - {type: embedding, vocabulary: 1000, units: 16}
  - {type: conv, filters: 12, kernel: 5}
  - {type: lstm, units: 20}
  - {type: dense, units: 3}
find: [size, weights, biases, parameters]
