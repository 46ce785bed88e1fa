# Mumbai University, Machine Learning, May 2018: projection onto the first principal component.
model: pca
features: {x: [2, 1, 0, -1], y: [4, 3, 1, 0.5]}
