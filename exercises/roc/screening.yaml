model: roc
title:
  en: The ROC curve of a screening test
  pl: Krzywa ROC testu przesiewowego
  ru: ROC-кривая скринингового теста
labels: [1, 0, 1, 1, 0, 0, 1, 0, 0]
scores: [0.9, 0.7, 0.8, 0.7, 0.2, 0.5, 0.4, 0.4, 0.1]
ask: [tp, fp, tpr, fpr, strip, auc]
