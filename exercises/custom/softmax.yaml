model: custom
title:
  en: Softmax and cross-entropy
  pl: Softmax i entropia krzyżowa
  ru: Softmax и перекрёстная энтропия
given:
  W: [[0.5, -0.2], [0.1, 0.4], [-0.3, 0.8]]
  b: [0.2, -0.1, 0.3]
  x: [2, 3]
  y: [0, 1, 0]
algorithm: |
  z = W @ x + b         # score
  p = softmax(z)        # probability
  L = -sum(y * log(p))  # loss
  delta = p - y         # gradient
wrong:
  not_exponentiated:
    says: the scores were divided by their sum, without exp
    instead: p = z / sum(z)
usual_ranges: {W: [-0.9, 0.9], x: [1, 4]}
translations:
  pl:
    score: pobudzenie
    probability: prawdopodobieństwo
    loss: strata
    gradient: gradient
    the scores were divided by their sum, without exp: pobudzenia podzielono przez ich sumę, bez exp
  ru:
    score: логит
    probability: вероятность
    loss: потеря
    gradient: градиент
    the scores were divided by their sum, without exp: логиты разделены на их сумму, без exp
