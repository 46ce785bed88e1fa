# A mid-term on machine learning. Put in a secret seed of your own before you use it.
title: Machine learning, mid-term test
statement: >
  You have 90 minutes, and may use a calculator. Write down your intermediate results,
  because later steps are marked from your own numbers.
closed_book: true
variants: {seed: example, drawing: 2}
data:
  loans:
    columns: [Income, Debt, Repaid]
    rows:
      - [high, small, "yes"]
      - [high, small, "yes"]
      - [high, large, "yes"]
      - [high, large, "no"]
      - [high, small, "yes"]
      - [low, small, "yes"]
      - [low, small, "no"]
      - [low, large, "no"]
      - [low, large, "no"]
      - [low, small, "no"]
      - [low, large, "no"]
tasks:
  - spec:
      model: least_squares
      title: Linear regression
      instruction: 'The table has the hours of study $x$ and the score $y$ of five students.'
      x: [1, 2, 4, 6, 7]
      y: [3, 6, 7, 12, 12]
      predict: [9]
      decimals: 2
      parts:
        - {text: 'Find the means, $S_{xx}$ and $S_{xy}$.', ask: [means, Sxx, Sxy], points: 3}
        - {text: Fit the line by least squares., ask: [slope, intercept], points: 3}
        - {text: 'Predict the score for $x = \given{predict.1}$.', ask: [prediction], points: 1}
  - data: loans
    spec:
      model: id3
      title: The root of a decision tree
      instruction: A bank wants to predict whether a loan will be repaid.
      depth: 1
      parts:
        - {text: Find the entropy of the class., ask: [entropy], points: 2}
        - {text: Find the information gain of each feature., ask: [h, gain], points: 4}
        - {text: 'Which feature does ID3 put at the root?', ask: [feature], points: 1}
  - points: 6
    data: loans
    spec: {model: naive_bayes, title: Naive Bayes, classify: [[high, large]]}
  - points: 4
    pool:
      - spec: {model: metrics, matrix: [[42, 8], [13, 37]], matrix_rows: actual}
      - spec: {model: metrics, matrix: [[36, 9], [14, 61]], matrix_rows: predicted}
  - points: 1
    question: 'What happens to a ridge regression when its penalty $\lambda$ grows?'
    options:
      - Its bias falls and its variance rises.
      - Its bias rises and its variance falls.
      - Both fall.
      - Neither changes.
    correct: b
  - points: 2
    question: Which of these methods need no labels?
    options: [k-means, logistic regression, principal components, naive Bayes, DBSCAN]
    correct: [a, c, e]
  - points: 3
    question: >
      One transaction in a thousand is a fraud, and a detector has an accuracy of 99.9%.
      Why does this say little? Name a better measure.
    lines: 5
    answer: >
      A detector that never reports a fraud has this accuracy too. Precision and recall, or
      $F_1$, show whether frauds are found.
scale: {F: 0%, D: 50%, C: 60%, B: 75%, A: 90%}
