model: metrics
title:
  en: Three kinds of fruit
  pl: Trzy gatunki owoców
  ru: Три вида фруктов
classes: [apple, pear, plum]
matrix: [[12, 2, 1], [6, 15, 4], [2, 3, 5]]
averages: [macro, micro, weighted]
