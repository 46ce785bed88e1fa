model: kohonen
title:
  en: The winner takes all
  pl: Zwycięzca bierze wszystko
  ru: Победитель получает всё
samples: [[1, 3], [7, 5], [3, 7]]
weights: [[3, 1], [5, 7]]
