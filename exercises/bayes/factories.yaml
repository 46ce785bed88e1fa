model: bayes
title:
  en: A faulty part from three factories
  pl: Wadliwa część z trzech fabryk
  ru: Бракованная деталь с трёх заводов
classes:
  - {name: A, prior: 0.5, likelihood: 0.02}
  - {name: B, prior: 0.3, likelihood: 0.05}
  - {name: C, prior: 0.2, likelihood: 0.08}
find: total_probability
decimals: 3
