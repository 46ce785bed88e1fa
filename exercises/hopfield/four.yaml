model: hopfield
title:
  en: Four units, one pattern
  pl: Cztery neurony, jeden wzorzec
  ru: Четыре нейрона, один образ
patterns: [[1, -1, -1, 1]]
probe: [-1, -1, -1, 1]
width: 2
