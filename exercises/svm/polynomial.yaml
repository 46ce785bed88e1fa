model: svm
title:
  en: A curved boundary
  pl: Zakrzywiona granica
  ru: Криволинейная граница
samples: [[1, 0], [1, 2], [1, -1], [-1, -1]]
labels: [sound, sound, faulty, faulty]
positive: sound
kernel: polynomial
support_vectors: [1, 3, 4]
classify: [[0, 1], [2, -2]]
