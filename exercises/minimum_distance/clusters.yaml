model: minimum_distance
title:
  en: Prototypes from k-means
  pl: Prototypy z metody k-średnich
  ru: Эталоны по методу k-средних
classes:
  - {name: A, samples: [[0, 0], [2, 2], [8, 6], [10, 8]], centres: [[0, 1], [1, 3]]}
  - {name: B, samples: [[1, 7], [3, 9], [8, 1], [10, 3]], centres: [[1, 9], [7, 3]]}
distance: squared
classify: [[4, 6]]
