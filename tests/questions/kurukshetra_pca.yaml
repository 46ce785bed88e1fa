# NIT Kurukshetra, CSPC41, mid-term 1, 2023: the eigenvalues and eigenvectors of the covariance.
model: pca
features: {x1: [5, 10, 2, 4], x2: [8, 12, 6, 7]}
components: 0
