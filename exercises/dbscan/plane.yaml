model: dbscan
title:
  en: Seven points in the plane
  pl: Siedem punktów na płaszczyźnie
  ru: Семь точек на плоскости
samples: [[1, 2], [2, 1], [3, 2], [5, 2], [7, 2], [7, 6], [2, 3]]
distance: manhattan
eps: 2
min_points: 4
