model: fisher_lda
title:
  en: A discriminant from means and a scatter matrix
  pl: Dyskryminator ze średnich i macierzy rozrzutu
  ru: Дискриминант по средним и матрице разброса
classes:
  - {name: healthy, mean: [4, 1, 5]}
  - {name: ill, mean: [1, 2, 3]}
within: [[2, 1, 0], [1, 3, 1], [0, 1, 2]]
between: true
unit_length: true
criterion: true
classify: [[2, 1, 5], [3, 3, 3]]
decimals: 3
