model: dbscan
title:
  en: Clusters from a matrix of distances
  pl: Skupienia z macierzy odległości
  ru: Кластеры по матрице расстояний
distances:
  - [0]
  - [2, 0]
  - [11, 10, 0]
  - [3, 2, 9, 0]
  - [13, 12, 3, 11, 0]
  - [2, 4, 12, 3, 14, 0]
  - [12, 11, 2, 10, 4, 13, 0]
  - [10, 9, 3, 8, 5, 11, 4, 0]
  - [8, 7, 5, 6, 7, 9, 6, 2, 0]
eps: 3
min_points: 3
counts_itself: false
