model: minimum_distance
title:
  en: The nearest of three prototypes
  pl: Najbliższy z trzech prototypów
  ru: Ближайший из трёх эталонов
classes:
  - {name: A, prototypes: [[1, 1], [7, 6]]}
  - {name: B, prototypes: [[5, 2]]}
classify: [[2, 4], [7, 3]]
decimals: 2
