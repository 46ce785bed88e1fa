model: naive_bayes
title:
  en: A measurement and a category
  pl: Pomiar i kategoria
  ru: Измерение и категория
columns: [Size, Skin, Fruit]
rows:
  - [6, smooth, apple]
  - [8, smooth, apple]
  - [10, rough, apple]
  - [12, smooth, apple]
  - [4, rough, pear]
  - [7, smooth, pear]
  - [7, rough, pear]
gaussian: [Size]
divisor: n-1
classify: [[7, rough], [9, smooth]]
