model: rnn
title:
  en: Two steps of an LSTM cell
  pl: Dwa kroki komórki LSTM
  ru: Два шага ячейки LSTM
cell: lstm
inputs: [1, 2]
gates:
  forget: {W: 0.6, U: 0.3, b: 0.5}
  input: {W: -0.4, U: 0.7, b: 0.2}
  candidate: {W: 0.8, U: -0.5, b: -0.1}
  output: {W: 0.5, U: 0.4, b: -0.3}
h0: 0.2
c0: 1
