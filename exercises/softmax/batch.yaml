model: softmax
title:
  en: The loss of three pictures
  pl: Strata dla trzech obrazów
  ru: Потери на трёх изображениях
classes: [cat, dog, fox]
scores: [[3, 2, -1], [4, 1, 2], [1, 5, 3]]
target: [dog, cat, fox]
temperature: 2
classify: true
