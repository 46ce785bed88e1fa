model: backprop
title:
  en: Two steps in a logistic network
  pl: Dwa kroki w sieci sigmoidalnej
  ru: Два шага в логистической сети
samples:
  - {x: [1, 0.5], target: 0.9}
  - {x: [-1, 2], target: 0.1}
layers:
  - {weights: [[0.3, -0.6], [0.8, 0.2]], bias: [0.1, -0.4]}
  - {weights: [[-0.9, 0.7]], bias: 0.2}
rule: delta
learning_rate: 0.8
decimals: 4
