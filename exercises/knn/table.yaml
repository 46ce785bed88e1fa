model: knn
title:
  en: Scaled and nominal features
  pl: Cechy skalowane i nominalne
  ru: Масштабированные и номинальные признаки
columns: [Age, Income, Home, Buys]
rows:
  - [20, 30, rent, "no"]
  - [30, 70, own, "yes"]
  - [40, 50, own, "no"]
  - [52, 45, own, "no"]
  - [60, 80, rent, "yes"]
classify: [[36, 65, own]]
k: [1, 3]
scale: min_max
distance: manhattan
