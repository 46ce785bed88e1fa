model: bayes
title:
  en: The likelihood ratio
  pl: Iloraz wiarygodności
  ru: Отношение правдоподобия
classes:
  - {name: noise, prior: 0.75, likelihood: [0.6, 0.3, 0.1]}
  - {name: signal, prior: 0.25, likelihood: [0.1, 0.2, 0.7]}
loss: [[0, 1], [6, 0]]
rule: ratio
