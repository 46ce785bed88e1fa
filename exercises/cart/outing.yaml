model: cart
title:
  en: A tree by the Gini index
  pl: Drzewo według indeksu Giniego
  ru: Дерево по индексу Джини
columns: [Sky, Wind, Outing]
rows:
  - [clear, calm, go]
  - [clear, calm, go]
  - [clear, strong, go]
  - [cloudy, calm, go]
  - [cloudy, calm, go]
  - [cloudy, strong, stay]
  - [cloudy, strong, stay]
  - [cloudy, calm, go]
  - [rain, calm, stay]
  - [rain, calm, stay]
  - [rain, strong, stay]
  - [rain, strong, stay]
depth: 2
classify: [[cloudy, strong]]
