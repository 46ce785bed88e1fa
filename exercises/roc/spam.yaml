model: roc
title:
  en: A threshold for a spam filter
  pl: Próg dla filtru antyspamowego
  ru: Порог для спам-фильтра
labels: [spam, mail, spam, spam, mail, mail, spam, mail, spam]
scores: [0.95, 0.65, 0.85, 0.7, 0.15, 0.45, 0.55, 0.3, 0.25]
positive: spam
thresholds: [0.2, 0.4, 0.6, 0.8]
curve: both
auc: pairs
best_threshold: f1
decimals: 2
