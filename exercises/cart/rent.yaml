model: cart
title:
  en: A regression tree with one split
  pl: Drzewo regresyjne z jednym podziałem
  ru: Дерево регрессии с одним разбиением
columns: [Area, Rent]
rows: [[20, 8], [30, 12], [40, 10], [60, 18], [80, 22]]
classify: [[55]]
