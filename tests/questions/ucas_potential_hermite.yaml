# Pattern recognition homework, chapters 2-3 (China, apparently UCAS): potential functions, hermite.
model: potential_functions
samples:
  - {x: [0, 1], target: ω1}
  - {x: [0, -1], target: ω1}
  - {x: [1, 0], target: ω2}
  - {x: [-1, 0], target: ω2}
potential: hermite
