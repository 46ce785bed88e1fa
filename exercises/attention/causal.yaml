model: attention
title:
  en: Self-attention with a causal mask
  pl: Samouwaga z maską przyczynową
  ru: Самовнимание с причинной маской
tokens: [cats, chase, mice]
X: [[1, 0], [1, 2], [2, 1]]
W_Q: [[1, 0], [-1, 1]]
W_K: [[1, 1], [0, 1]]
W_V: [[2, 1], [1, 3]]
causal: true
