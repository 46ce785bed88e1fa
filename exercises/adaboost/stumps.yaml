model: adaboost
title:
  en: Boosting decision stumps
  pl: Wzmacnianie pniaków decyzyjnych
  ru: Бустинг решающих пней
x: [[1, 3], [2, 1], [2, 2], [2, 3], [2, 4], [4, 4], [5, 5]]
y: [-1, 1, -1, -1, 1, 1, 1]
rounds: 2
classify: [[4, 2]]
