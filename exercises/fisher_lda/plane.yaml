model: fisher_lda
title:
  en: The direction that parts two classes
  pl: Kierunek rozdzielający dwie klasy
  ru: Направление, разделяющее два класса
classes:
  - {name: oak, samples: [[4, 2], [6, 3], [8, 4], [6, 1]]}
  - {name: ash, samples: [[1, 4], [3, 6], [5, 5]]}
classify: [[5, 3], [3, 4]]
