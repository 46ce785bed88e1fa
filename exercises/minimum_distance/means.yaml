model: minimum_distance
title:
  en: Prototypes as class means
  pl: Prototypy jako średnie klas
  ru: Эталоны как средние классов
classes:
  - {name: A, samples: [[1, 2], [2, 5], [3, 2]]}
  - {name: B, samples: [[6, 1], [8, 3]]}
rule: discriminant
classify: [[4, 4], [5, 1]]
