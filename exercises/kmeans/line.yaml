model: kmeans
title:
  en: Five points on a line
  pl: Pięć punktów na prostej
  ru: Пять точек на прямой
samples: [1, 3, 6, 11, 16]
centres: [0, 4]
