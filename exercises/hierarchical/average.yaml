model: hierarchical
title:
  en: Average linkage and a cut
  pl: Średnie wiązanie i cięcie dendrogramu
  ru: Метод средней связи и разрез дендрограммы
samples: [[1, 1], [2, 2], [4, 3], [9, 2], [7, 8]]
linkage: average
cut: 5
decimals: 2
