# Pattern recognition homework, chapters 2-3, apparently UCAS: the regions of three discriminants.
# Only the boundaries are set. The paper also asks for drawings, which cannot be marked.
model: custom
given: {d1: [-1, 0, 0], d2: [1, 1, -1], d3: [1, -1, -1]}
algorithm: |
  d12 = d1 - d2  # boundary of classes 1 and 2
  d23 = d2 - d3  # boundary of classes 2 and 3
  d31 = d3 - d1  # boundary of classes 3 and 1
