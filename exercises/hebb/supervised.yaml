model: hebb
title:
  en: Hebb's rule with a teacher
  pl: Reguła Hebba z nauczycielem
  ru: Правило Хебба с учителем
samples:
  - {x: [2, 1], target: 1}
  - {x: [-1, 2], target: -1}
  - {x: [3, -1], target: 1}
  - {x: [-2, -2], target: -1}
weights: [-2, 1]
bias: 0
