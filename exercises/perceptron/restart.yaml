model: perceptron
title:
  en: Starting again after each update
  pl: Od początku po każdej poprawce
  ru: Заново после каждой поправки
samples:
  - {x: [2, 1], target: 1}
  - {x: [1, 3], target: -1}
  - {x: [3, 2], target: 1}
weights: [1, 1]
threshold: 1
compare_threshold: true
order: restart
stop: {max_epochs: 8}
