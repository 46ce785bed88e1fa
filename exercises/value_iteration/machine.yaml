model: value_iteration
title:
  en: A machine that wears out
  pl: Zużywająca się maszyna
  ru: Изнашивающийся станок
transitions:
  - {state: good, action: run, next: good, probability: 0.6, reward: 10}
  - {state: good, action: run, next: worn, probability: 0.4, reward: 5}
  - {state: good, action: service, next: good, reward: 3}
  - {state: worn, action: run, next: worn, probability: 0.8, reward: 4}
  - {state: worn, action: run, next: broken, probability: 0.2, reward: -6}
  - {state: worn, action: service, next: good, reward: -1}
terminal: [broken]
discount: 0.5
sweeps: 3
