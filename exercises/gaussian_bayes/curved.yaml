model: gaussian_bayes
title:
  en: A curved boundary
  pl: Zakrzywiona granica
  ru: Криволинейная граница
classes:
  - {name: A, prior: 0.6, mean: [1, 1], covariance: [[2, 1], [1, 3]]}
  - {name: B, prior: 0.4, mean: [4, 2], covariance: [[1, -0.5], [-0.5, 0.75]]}
classify: [[3, 2], [3, -1]]
