model: kmedoids
title:
  en: Two trial swaps
  pl: Dwie próbne zamiany
  ru: Две пробные замены
samples: [[1, 2], [2, 5], [3, 3], [7, 2], [8, 4], [9, 1]]
medoids: [A, E]
trials: [[C, E], [C, F]]
distance: manhattan
