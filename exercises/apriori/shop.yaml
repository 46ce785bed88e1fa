model: apriori
title:
  en: Support, confidence and lift
  pl: Wsparcie, ufność i przyrost
  ru: Поддержка, достоверность и лифт
transactions:
  - [tea, lemon, honey]
  - [tea, lemon]
  - [coffee, milk]
  - [tea, milk, honey]
  - [coffee, milk, honey]
  - [tea, lemon, milk]
  - [coffee]
  - [tea, lemon, honey]
  - [coffee, milk]
  - [coffee, lemon, milk]
rules:
  - {given: [coffee], then: [milk]}
  - {given: [honey], then: [tea]}
  - {given: [tea, lemon], then: [honey]}
measures: [support, lift]
decimals: 2
