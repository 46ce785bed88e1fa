model: genetic
title:
  en: Tournaments and two cuts
  pl: Turnieje i dwa cięcia
  ru: Турниры и два разреза
population: ["731542", "264817", "905376", "418063"]
fitness: (a + b) - (c + d) + 2*(e + f)
tournaments: [[1, 2], [3, 4], [1, 4], [2, 3]]
cuts: [[1, 4], 2]
