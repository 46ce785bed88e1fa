model: mamdani
title:
  en: How hard to brake
  pl: Jak mocno hamować
  ru: Насколько сильно тормозить
inputs:
  - {name: gap, value: 26, sets: {short: [0, 0, 10, 30], long: [10, 30, 50, 50]}}
  - {name: speed, value: 64, sets: {high: [40, 80, 120, 120]}}
output:
  name: force
  sets: {light: [0, 2, 6], hard: [2, 6, 10]}
rules:
  - if gap is long and speed is not high then force is light
  - if gap is short or speed is high then force is hard
