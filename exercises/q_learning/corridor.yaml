model: q_learning
title:
  en: A corridor
  pl: Korytarz
  ru: Коридор
moves:
  - {state: B, action: right, reward: 2, next: C}
  - {state: C, action: right, reward: 20, next: D}
  - {state: B, action: left, reward: 4, next: A}
  - {state: A, action: right, reward: -1, next: B}
  - {state: B, action: right, reward: 2, next: C}
  - {state: A, action: right, reward: -1, next: B}
q: {A: {left: 2}, B: {left: 1}, C: {left: 6}}
terminal: [D]
discount: 0.5
