# Mumbai University ML, May 2018 (India): complete link on six points
model: hierarchical
samples: [[1, 1], [1.5, 1.5], [5, 5], [3, 4], [4, 4], [3, 3.5]]
linkage: complete
decimals: 2
