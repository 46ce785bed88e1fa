model: gaussian_mixture
title:
  en: Two Gaussians on a line
  pl: Dwa rozkłady normalne na prostej
  ru: Два нормальных распределения на прямой
samples: [1, 2, 4, 6, 7]
means: [2, 5]
variances: [2, 3]
weights: [0.4, 0.6]
log_likelihood: true
