model: multiclass_perceptron
title:
  en: Only the winner is punished
  pl: Karany jest tylko zwycięzca
  ru: Наказывается только победитель
samples:
  - {x: [1, 3], target: 1}
  - {x: [4, -1], target: 2}
  - {x: [-3, 1], target: 3}
weights: [[1, -1], [-1, 2], [2, 1]]
punish: winner
learning_rate: 0.5
epochs: 1
