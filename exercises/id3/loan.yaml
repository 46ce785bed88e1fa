model: id3
title:
  en: Granting a loan
  pl: Udzielanie kredytu
  ru: Выдача кредита
columns: [Income, Debt, Job, Loan]
rows:
  - [high, small, steady, granted]
  - [high, large, casual, granted]
  - [middle, small, casual, granted]
  - [middle, large, steady, refused]
  - [middle, small, steady, granted]
  - [low, small, steady, granted]
  - [low, small, casual, refused]
  - [low, large, casual, refused]
  - [high, large, steady, granted]
  - [low, small, casual, refused]
