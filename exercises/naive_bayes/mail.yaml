model: naive_bayes
title:
  en: Is it spam?
  pl: Czy to spam?
  ru: Это спам?
columns: [Sender, Link, Kind]
rows:
  - [known, none, mail]
  - [known, short, mail]
  - [known, none, mail]
  - [unknown, full, mail]
  - [known, full, mail]
  - [unknown, short, spam]
  - [unknown, short, spam]
  - [known, full, spam]
classify: [[unknown, none]]
smoothing: 1
