model: custom
title:
  en: A Kalman filter in one dimension
  pl: Jednowymiarowy filtr Kalmana
  ru: Одномерный фильтр Калмана
given: {Z: [5.1, 7.4, 6.2], x: 3, P: 4, q: 0.5, r: 2}
algorithm: |
  for z in Z:
      P = P + q            # predicted variance
      K = P / (P + r)      # gain
      x = x + K * (z - x)  # estimate
      P = (1 - K) * P      # corrected variance
wrong:
  noises_exchanged:
    says: the gain was calculated with the noise of the process
    instead: K = P / (P + q)
usual_ranges: {Z: [4, 9], P: [2, 6]}
translations:
  pl:
    predicted variance: wariancja predykcji
    gain: wzmocnienie
    estimate: estymata
    corrected variance: wariancja po korekcji
    the gain was calculated with the noise of the process: wzmocnienie obliczono z szumem procesu
  ru:
    predicted variance: дисперсия прогноза
    gain: коэффициент усиления
    estimate: оценка
    corrected variance: скорректированная дисперсия
    the gain was calculated with the noise of the process: коэффициент усиления вычислен с шумом процесса
