# A Polish test on artificial intelligence, university not named: a total probability.
model: bayes
language: pl
title: Prawdopodobieństwo całkowite
classes:
  - {name: A, prior: 1/2, likelihood: 8/13}
  - {name: B, prior: 1/2, likelihood: 3/9}
find: total_probability
