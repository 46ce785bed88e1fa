model: gradient_descent
title:
  en: Three steps of Adam
  pl: Trzy kroki algorytmu Adam
  ru: Три шага метода Adam
gradients: [4, 2, -3]
start: 2
method: adam
learning_rate: 0.5
beta2: 0.99
epsilon: 0
