model: hebb
title:
  en: Hebb's rule without a teacher
  pl: Reguła Hebba bez nauczyciela
  ru: Правило Хебба без учителя
samples:
  - {x: [1, -1]}
  - {x: [3, 1]}
  - {x: [-1, 0]}
weights: [0, 2]
bias: 1
learning_rate: 0.5
epochs: 2
