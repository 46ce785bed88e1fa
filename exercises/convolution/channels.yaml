model: convolution
title:
  en: Two channels and two filters
  pl: Dwa kanały i dwa filtry
  ru: Два канала и два фильтра
input:
  - [[1, 2, 0], [3, 1, 2], [0, 2, 1]]
  - [[2, 0, 1], [1, 3, 0], [2, 1, 3]]
kernels:
  - [[[1, 0], [-1, 2]], [[0, 1], [1, -1]]]
  - [[[2, 1], [0, -1]], [[-1, 0], [2, 1]]]
bias: [1, -2]
