model: hopfield
title:
  en: Two patterns of six pixels
  pl: Dwa wzorce z sześciu pikseli
  ru: Два образа из шести пикселей
patterns:
  - [0, 1, 0, 0, 1, 0]
  - [1, 0, 1, 0, 0, 1]
probe: [0, 1, 1, 0, 1, 1]
external_input: true
order: [1, 6, 3, 5, 2, 4]
width: 3
