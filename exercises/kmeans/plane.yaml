model: kmeans
title:
  en: Three clusters in the plane
  pl: Trzy skupienia na płaszczyźnie
  ru: Три кластера на плоскости
samples: [[1, 1], [2, 3], [3, 1], [6, 7], [8, 8], [9, 2], [7, 1]]
centres: [[0, 2], [5, 3], [9, 6]]
names: [A, B, C]
decimals: 2
