model: metrics
title:
  en: The cost of wrong decisions on loans
  pl: Koszt błędnych decyzji kredytowych
  ru: Стоимость ошибочных решений по кредитам
classes: [bad, good]
matrix: [[24, 6], [14, 56]]
costs: [[-1, 10], [2, 0]]
