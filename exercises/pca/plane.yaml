model: pca
title:
  en: From two features to one
  pl: Z dwóch cech do jednej
  ru: От двух признаков к одному
samples: [[1, 2], [3, 7], [4, 3], [5, 6], [7, 7]]
decimals: 2
