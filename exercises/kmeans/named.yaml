model: kmeans
title:
  en: Starting from two of the points
  pl: Start z dwóch spośród punktów
  ru: Начало с двух из точек
samples: {P1: [1, 2], P2: [1, 4], P3: [4, 3], P4: [8, 6], P5: [10, 7], P6: [9, 11]}
centres: [P1, P3]
distance: manhattan
decimals: 2
