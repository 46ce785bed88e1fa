# Wisconsin CS540 past exam problems, 2023: the Gram matrix of an RBF kernel. The numbers are ours.
model: svm
samples: [[0, 1], [2, 1], [1, 3]]
kernel: rbf
sigma: 2
