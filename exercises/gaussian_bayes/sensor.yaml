model: gaussian_bayes
title:
  en: One measurement, unequal losses
  pl: Jeden pomiar, nierówne straty
  ru: Одно измерение, неравные потери
classes:
  - {name: sound, prior: 0.8, mean: 2, variance: 4}
  - {name: faulty, prior: 0.2, mean: 6, variance: 2}
loss: [[0, 1], [6, 0]]
classify: [4.5]
