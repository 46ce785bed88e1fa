# HSE, theory of machine learning, homework 3, 2021: a confusion matrix from precision and recall.
# Half of the samples are positive. The paper's numbers give no whole count of false positives.
model: custom
given: {N: 1000, q: 0.5, P: 0.9, R: 0.7}
algorithm: |
  TP = R * q * N         # true positives
  FN = q * N - TP        # false negatives
  FP = TP / P - TP       # false positives
  TN = (1 - q) * N - FP  # true negatives
decimals: 0
