model: potential_functions
title:
  en: A series of Hermite polynomials
  pl: Szereg wielomianów Hermite’a
  ru: Ряд из многочленов Эрмита
samples:
  - {x: [2, -2], target: A}
  - {x: [2, 1], target: A}
  - {x: [-1, 1], target: B}
  - {x: [-1, 2], target: B}
potential: hermite
degree: 1
max_epochs: 4
