model: kmedoids
title:
  en: Medoids picked within their clusters
  pl: Medoidy wybierane w skupieniach
  ru: Выбор медоидов внутри кластеров
samples: [[1, 1], [2, 3], [5, 4], [7, 7], [8, 8], [10, 10]]
medoids: [A, F]
distance: manhattan
max_rounds: 3
