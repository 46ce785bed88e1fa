model: bayes
title:
  en: Pass, scrap or inspect
  pl: Przyjąć, złomować czy sprawdzić
  ru: Принять, забраковать или проверить
classes:
  - {name: good, prior: 0.9, likelihood: [0.7, 0.25, 0.05]}
  - {name: flawed, prior: 0.1, likelihood: [0.05, 0.35, 0.6]}
loss: [[0, 4, 1], [12, 0, 1]]
