model: stochastic_approximation
title:
  en: Fitting a line
  pl: Dopasowanie prostej
  ru: Подбор прямой
samples:
  - {x: [1], target: 3}
  - {x: [-2], target: -1}
  - {x: [2], target: 4}
weights: [0.5]
bias: 1
gain: 0.5/t
