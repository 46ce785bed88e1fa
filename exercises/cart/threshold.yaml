model: cart
title:
  en: The best threshold
  pl: Najlepszy próg
  ru: Лучший порог
columns: [Hours, Tutor, Exam]
rows:
  - [6, no, failed]
  - [14, yes, passed]
  - [2, yes, failed]
  - [10, no, passed]
  - [6, yes, passed]
  - [14, no, passed]
  - [18, yes, passed]
  - [6, no, failed]
criterion: entropy
depth: 1
