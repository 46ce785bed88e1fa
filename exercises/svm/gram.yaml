model: svm
title:
  en: The Gram matrix of an RBF kernel
  pl: Macierz Grama jądra RBF
  ru: Матрица Грама для RBF-ядра
samples: [[0, 1], [2, 1], [1, 3], [3, 2]]
kernel: rbf
sigma: 2
