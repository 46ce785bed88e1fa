model: hmm
title:
  en: Is the door open?
  pl: Czy drzwi są otwarte?
  ru: Открыта ли дверь?
method: filtering
states: [open, shut]
start: [0.5, 0.5]
first_step: transition
transitions:
  - [0.6, 0.4]
  - [0.2, 0.8]
symbols_seen: [light, dark]
emissions:
  - [0.9, 0.1]
  - [0.4, 0.6]
observations: [light, dark]
predict: 1
