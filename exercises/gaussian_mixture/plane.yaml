model: gaussian_mixture
title:
  en: Two Gaussians in the plane
  pl: Dwa rozkłady normalne na płaszczyźnie
  ru: Два нормальных распределения на плоскости
samples: [[0, 1], [2, 0], [3, 4], [5, 3]]
means: [[1, 1], [4, 3]]
covariances: [[[2, 1], [1, 2]], [[4, 0], [0, 2]]]
