model: rnn
title:
  en: Two steps of a GRU cell
  pl: Dwa kroki komórki GRU
  ru: Два шага ячейки GRU
cell: gru
inputs: [[1, 2], [-1, 1]]
gates:
  update: {W: [0.4, 0.3], U: 0.5}
  reset: {W: [-0.2, 0.6], U: 0.8}
  candidate: {W: [0.7, -0.5], U: 0.6}
h0: 0.5
