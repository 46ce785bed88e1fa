model: bayes_net
title:
  en: A chain of causes
  pl: Łańcuch przyczyn
  ru: Цепочка причин
method: elimination
variables:
  - {name: Supplier, values: [north, south, east], p: [0.5, 0.3, 0.2]}
  - {name: Flaw, parents: [Supplier], p: [0.1, 0.2, 0.4]}
  - {name: Leak, parents: [Flaw], p: [0.7, 0.1]}
  - {name: Alarm, parents: [Leak], p: [0.9, 0.2]}
queries:
  - {of: Supplier, given: {Alarm: T}, order: [Leak, Flaw]}
