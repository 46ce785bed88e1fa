# Mumbai University ML, May 2018
model: least_squares
x: [0, 1, 2, 3, 4]
y: [2, 3, 5, 4, 6]
predict: 10
