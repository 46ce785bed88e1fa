model: custom
title:
  en: Entropy, in one line
  pl: Entropia w jednym wierszu
  ru: Энтропия в одну строку
given: {p: [0.5, 0.3, 0.2]}
algorithm: |
  H = -sum(p * log2(p))  # entropy
usual_ranges: {p: [0.05, 0.9]}
translations:
  pl:
    entropy: entropia
  ru:
    entropy: энтропия
