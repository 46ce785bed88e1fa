model: genetic
title:
  en: One turn of the wheel
  pl: Jeden obrót ruletki
  ru: Один оборот рулетки
population: ["01011", "10110", "00101", "11010"]
fitness: x*(32 - x)
spins: [0.41, 0.87, 0.09, 0.72]
cuts: [2, 3]
mutations: [{child: 3, bit: 1}]
