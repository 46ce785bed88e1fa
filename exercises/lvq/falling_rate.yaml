model: lvq
title:
  en: Three prototypes and a falling rate
  pl: Trzy prototypy i malejący współczynnik uczenia
  ru: Три прототипа и убывающая скорость обучения
samples: [[2, 0, 1], [0, 3, 2], [4, 3, 0]]
targets: [1, 2, 2]
weights: [[1, 1, 0], [1, 4, 4], [5, 1, 1]]
classes: [1, 2, 1]
learning_rate: 0.4
decay: 0.5
epochs: 2
distance: squared
