model: hmm
title:
  en: The state of a server
  pl: Stan serwera
  ru: Состояние сервера
method: viterbi
states: [idle, busy]
start: [0.6, 0.4]
transitions:
  - [0.6, 0.4]
  - [0.2, 0.8]
symbols_seen: [fast, slow]
emissions:
  - [0.6, 0.4]
  - [0.3, 0.7]
observations: [slow, fast, slow, slow]
