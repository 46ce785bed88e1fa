model: knn
title:
  en: Predicting a price
  pl: Przewidywanie ceny
  ru: Прогноз цены
task: regression
samples:
  - {x: [2, 1], target: 30}
  - {x: [3, 4], target: 46}
  - {x: [5, 2], target: 52}
  - {x: [8, 6], target: 80}
  - {x: [6, 7], target: 71}
classify: [[4, 4]]
k: 2
distance: manhattan
