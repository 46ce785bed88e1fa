model: gradient_descent
title:
  en: Three steps down a bowl
  pl: Trzy kroki w stronę minimum
  ru: Три шага к минимуму
function: x1^2 + x1 x2 + 2 x2^2 - 4 x1
start: [-3, 4]
learning_rate: 0.2
steps: 3
function_values: true
