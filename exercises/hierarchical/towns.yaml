model: hierarchical
title:
  en: Five towns by complete linkage
  pl: Pięć miast metodą pełnego wiązania
  ru: Пять городов методом полной связи
distances:
  - [0]
  - [9, 0]
  - [3, 7, 0]
  - [12, 5, 10, 0]
  - [11, 8, 13, 6, 0]
linkage: complete
clusters: 2
