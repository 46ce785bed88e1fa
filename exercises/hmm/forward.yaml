model: hmm
title:
  en: Two urns
  pl: Dwie urny
  ru: Две урны
states: [A, B]
start: [0.6, 0.4]
transitions:
  - [0.8, 0.2]
  - [0.5, 0.5]
symbols_seen: [red, blue]
emissions:
  - [0.5, 0.5]
  - [0.9, 0.1]
observations: [red, blue, red]
