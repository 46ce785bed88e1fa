model: rnn
title:
  en: Three steps of a recurrent network
  pl: Trzy kroki sieci rekurencyjnej
  ru: Три шага рекуррентной сети
inputs: [1, 2, -1]
W: [0.5, -0.3]
U: [[0.2, -0.6], [0.7, 0.4]]
b: [0.1, -0.2]
V: [2, -1]
