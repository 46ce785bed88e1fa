model: potential_functions
title:
  en: Exponential potentials
  pl: Potencjały wykładnicze
  ru: Экспоненциальные потенциалы
samples:
  - {x: [0, 0], target: A}
  - {x: [2, 1], target: A}
  - {x: [1, 1], target: B}
  - {x: [0, 2], target: B}
alpha: 0.5
max_epochs: 4
classify: [[1, 2]]
