# HSE, theory of machine learning, homework 3, 2021: the areas under the ROC and the PR curve.
model: roc
labels: [1, 1, -1, -1, 1, 1, -1, 1]
scores: [0.1, 0.8, 0.2, 0.25, 0.9, 0.3, 0.6, 0.95]
curve: both
