model: mamdani
title:
  en: The speed of a fan
  pl: Prędkość wentylatora
  ru: Скорость вентилятора
inputs:
  - {name: heat, value: 27, sets: {mild: [10, 20, 30], hot: [20, 30, 40, 40]}}
  - {name: damp, value: 53, sets: {low: [0, 0, 40, 60], high: [30, 70, 100, 100]}}
output:
  name: speed
  sets: {slow: [0, 0, 50], medium: [10, 50, 90], fast: [50, 100, 100]}
  step: 20
rules:
  - if heat is mild and damp is low then speed is slow
  - if heat is hot and damp is low then speed is medium
  - if heat is mild and damp is high then speed is medium
  - if heat is hot and damp is high then speed is fast
