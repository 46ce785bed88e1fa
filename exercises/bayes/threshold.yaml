model: bayes
title:
  en: A cautious spam filter
  pl: Ostrożny filtr spamu
  ru: Осторожный спам-фильтр
classes:
  - {name: spam, prior: 0.4, likelihood: [0.55, 0.3, 0.15]}
  - {name: ham, prior: 0.6, likelihood: [0.02, 0.08, 0.05]}
threshold: {spam: 0.9}
