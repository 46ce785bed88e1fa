model: adaboost
title:
  en: Three given classifiers
  pl: Trzy dane klasyfikatory
  ru: Три заданных классификатора
y: [1, -1, 1, 1, -1]
classifiers:
  - {outputs: [1, -1, -1, 1, -1]}
  - {outputs: [-1, 1, 1, 1, -1]}
  - {outputs: [1, -1, 1, -1, -1]}
choose: in_order
training_error: true
