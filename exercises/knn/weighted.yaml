model: knn
title:
  en: Nearer neighbours count for more
  pl: Bliżsi sąsiedzi ważą więcej
  ru: Ближние соседи весят больше
samples:
  - {x: [3, 4], target: A}
  - {x: [7, 6], target: B}
  - {x: [4, 10], target: B}
  - {x: [10, 1], target: A}
  - {x: [9, 10], target: B}
classify: [[4, 5], [9, 5]]
k: 3
weights: inverse
distance: manhattan
