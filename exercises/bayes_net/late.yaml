model: bayes_net
title:
  en: Late for the lecture
  pl: Spóźnienie na wykład
  ru: Опоздание на лекцию
variables:
  - {name: Snow, p: 0.2}
  - {name: Crash, p: 0.4}
  - {name: Jam, parents: [Snow, Crash], p_given: {T T: 0.9, T F: 0.7, F T: 0.6, F F: 0.1}}
  - {name: Late, parents: [Jam], p_given: {T: 0.8, F: 0.3}}
queries:
  - {of: {Snow: T, Crash: F, Jam: T, Late: F}}
  - {of: Snow, given: {Crash: F, Late: T}}
