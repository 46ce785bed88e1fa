model: forward_pass
title:
  en: A network that compares two bits
  pl: Sieć porównująca dwa bity
  ru: Сеть, сравнивающая два бита
samples: [[0, 0], [0, 1], [1, 0], [1, 1]]
activation: unipolar
layers:
  - {weights: [[2, 3], [-2, -1]], bias: [-3, 1]}
  - {weights: [[2, 3]], bias: -1}
