model: least_squares
title:
  en: Hours of study and points
  pl: Godziny nauki a punkty
  ru: Часы подготовки и баллы
x: [1, 3, 4, 5, 7]
y: [4, 9, 8, 11, 13]
predict: [10]
measures: [r2]
