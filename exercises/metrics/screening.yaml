model: metrics
title:
  en: A screening test
  pl: Test przesiewowy
  ru: Скрининговый тест
classes: [ill, healthy]
matrix: [[36, 4], [12, 68]]
