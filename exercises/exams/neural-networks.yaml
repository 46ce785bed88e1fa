# A test on neural networks, in Polish. Put in a secret seed of your own before you use it.
title: Sieci neuronowe, kolokwium 1
language: pl
statement: >
  Czas pracy: 75 minut. Wolno używać kalkulatora. Wpisz wyniki pośrednie, ponieważ
  dalsze obliczenia są oceniane według Twoich własnych liczb.
closed_book: true
variants: {seed: example, drawing: 2}
tasks:
  - spec:
      model: perceptron
      title: Perceptron
      instruction: Perceptron o dwóch wejściach uczy się na poniższym ciągu.
      samples:
        - {x: [2, 1], target: 1}
        - {x: [-1, 3], target: -1}
        - {x: [3, -2], target: 1}
        - {x: [1, 4], target: -1}
      weights: [-2, 1]
      bias: 2
      epochs: 1
      parts:
        - {text: 'W każdym kroku jednej epoki oblicz sumę $s$ i wyjście $y$.', ask: [s, y], points: 4}
        - {text: Podaj wagi po każdym kroku., ask: [w, b], points: 4}
  - spec:
      model: backprop
      title: Wsteczna propagacja błędu
      instruction: Sieć 2–2–1 wykonuje jeden krok uczenia.
      samples: [{x: [1, 0.5], target: 1}]
      layers:
        - {weights: [[0.4, -0.7], [0.9, 0.3]], bias: [0.2, -0.5]}
        - {weights: [[-0.8, 0.6]], bias: 0.1}
      rule: delta
      learning_rate: 0.5
      decimals: 4
      parts:
        - {text: Oblicz sumy i wyjścia wszystkich neuronów., ask: [s, y], points: 4}
        - {text: 'Oblicz sygnały błędu $\delta$.', ask: [delta], points: 4}
        - {text: Podaj nowe wagi neuronu wyjściowego., ask: [w2_1_1, w2_1_2, b2_1], points: 2}
  - points: 6
    pool:
      - spec:
          model: kohonen
          samples: [[1, 6], [8, 4], [4, 8]]
          weights: [[4, 2], [6, 8]]
      - spec:
          model: lvq
          samples: [[1, 6], [8, 4], [4, 10]]
          targets: [A, B, A]
          weights: [[4, 2], [6, 8]]
          classes: [A, B]
          learning_rate: 0.5
  - points: 1
    question: Której funkcji logicznej nie może nauczyć się pojedynczy perceptron?
    options: [koniunkcji, alternatywy, równoważności, implikacji]
    correct: c
    answer: Punktów równoważności nie da się rozdzielić jedną prostą.
  - points: 2
    question: 'Które zdania o funkcji $f(s) = \frac{1}{1 + e^{-s}}$ są prawdziwe?'
    options:
      - '$f(0) = \frac{1}{2}$'
      - '$f(-s) = -f(s)$'
      - '$f''(s) = f(s)\,(1 - f(s))$'
      - 'Przyjmuje wartości z przedziału $(-1, 1)$, także ujemne.'
    correct: [a, c]
  - points: 3
    question: Dlaczego wagi sieci wielowarstwowej nie powinny być na początku wszystkie równe?
    lines: 5
    answer: >
      Neurony jednej warstwy mają wtedy te same wyjścia i te same sygnały błędu. Dostają więc
      te same poprawki i do końca uczenia niczym się nie różnią.
scale: {"2.0": 0%, "3.0": 50%, "3.5": 60%, "4.0": 70%, "4.5": 80%, "5.0": 90%}
