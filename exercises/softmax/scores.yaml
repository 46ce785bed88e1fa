model: softmax
title:
  en: From scores to a loss
  pl: Od logitów do straty
  ru: От логитов к потерям
scores: [2, -1, 0.5, 1]
target: 4
