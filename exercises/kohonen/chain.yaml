model: kohonen
title:
  en: A chain of three units
  pl: Łańcuch trzech neuronów
  ru: Цепочка из трёх нейронов
samples: [[0, 4], [9, 2]]
weights: [[2, 1], [5, 4], [7, 6]]
distance: euclidean
radius: [1, 0]
neighbour_factor: 0.5
learning_rate: 0.8
decay: 0.5
epochs: 3
decimals: 2
