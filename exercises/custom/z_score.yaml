model: custom
title: Standardising a feature
given:
  x: [4, 9, 5, 12, 7]
algorithm: |
  mu = mean(x)          # mean
  sigma = std(x, ddof=1)  # standard deviation
  z = (x - mu) / sigma  # standard score
