model: hmm
title:
  en: The state of a server
  pl: Stan serwera
  ru: Состояние сервера
method: viterbi
states: [idle, busy]
start: [0.6, 0.4]
transitions:
  - [0.7, 0.3]
  - [0.1, 0.9]
symbols_seen: [fast, slow]
emissions:
  - [0.6, 0.4]
  - [0.1, 0.9]
observations: [slow, fast, fast, slow, slow]
