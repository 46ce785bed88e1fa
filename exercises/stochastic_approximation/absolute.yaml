model: stochastic_approximation
title:
  en: Two epochs with the absolute loss
  pl: Dwie epoki ze stratą bezwzględną
  ru: Две эпохи с абсолютной потерей
samples:
  - {x: [2, 1], target: 4}
  - {x: [-1, 3], target: -2}
weights: [0.5, 0.5]
gain: 1/(t+1)
loss: absolute
epochs: 2
decimals: 2
