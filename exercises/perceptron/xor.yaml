model: perceptron
title:
  en: A perceptron fails to learn XOR
  pl: Perceptron nie potrafi nauczyć się funkcji XOR
  ru: Персептрон не может изучить исключающее ИЛИ
samples:
  - {x: [-1, -1], target: -1}
  - {x: [-1, 1], target: 1}
  - {x: [1, -1], target: 1}
  - {x: [1, 1], target: -1}
weights: [2, -1]
bias: 2
stop: {max_epochs: 3}
