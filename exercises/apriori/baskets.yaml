model: apriori
title:
  en: Six transactions
  pl: Sześć transakcji
  ru: Шесть транзакций
transactions:
  - [A, B, C]
  - [A, B, D]
  - [A, C, D]
  - [A, B, C, E]
  - [B, C]
  - [A, C]
min_support: 2
min_confidence: 60%
rules_from: largest
decimals: 2
