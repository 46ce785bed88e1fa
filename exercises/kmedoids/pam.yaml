model: kmedoids
title:
  en: PAM on a matrix of distances
  pl: PAM na macierzy odległości
  ru: PAM по матрице расстояний
distances:
  - [0]
  - [2, 0]
  - [5, 3, 0]
  - [11, 9, 8, 0]
  - [12, 10, 7, 2, 0]
  - [14, 13, 11, 6, 4, 0]
medoids: [A, E]
method: pam
max_rounds: 3
