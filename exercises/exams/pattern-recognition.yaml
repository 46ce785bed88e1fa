# A test on pattern recognition, in Russian. Put in a secret seed of your own before you use it.
title: Распознавание образов, контрольная работа
language: ru
statement: >
  На работу даётся 80 минут. Можно пользоваться калькулятором. Записывайте промежуточные
  результаты: дальнейшие вычисления проверяются по вашим собственным числам.
closed_book: true
variants: {seed: example, drawing: 2}
data:
  neighbours:
    model: knn
    samples:
      - {x: [1, 2], target: A}
      - {x: [3, 7], target: A}
      - {x: [8, 5], target: A}
      - {x: [5, 3], target: B}
      - {x: [9, 9], target: B}
      - {x: [10, 1], target: B}
    classify: [[4, 3]]
    decimals: 2
tasks:
  - spec:
      model: bayes
      title: Байесовское решение
      instruction: Датчик подал сигнал тревоги. Нужно решить, исправна ли деталь.
      classes:
        - {name: исправна, prior: 0.85, likelihood: 0.12}
        - {name: брак, prior: 0.15, likelihood: 0.9}
      parts:
        - {text: 'Найдите полную вероятность сигнала $p(x)$.', ask: [joint, evidence], points: 3}
        - {text: Найдите апостериорные вероятности классов., ask: [posterior], points: 2}
        - {text: Примите решение с наименьшей вероятностью ошибки., ask: [class], points: 1}
  - spec:
      model: minimum_distance
      title: Классификатор по минимуму расстояния
      instruction: Эталоном каждого класса служит среднее его объектов.
      classes:
        - {name: A, samples: [[1, 3], [2, 6], [3, 3]]}
        - {name: B, samples: [[6, 1], [8, 3]]}
      rule: discriminant
      classify: [[4, 5], [6, 2]]
      parts:
        - {text: Найдите эталоны и свободные члены решающих функций., ask: [prototype], points: 3}
        - {text: Запишите уравнение границы между классами., ask: [boundary], points: 2}
        - {text: Классифицируйте оба объекта., ask: [classify], points: 3}
  - {points: 3, data: neighbours, spec: {title: Ближайший сосед, k: 1}}
  - {points: 2, data: neighbours, spec: {title: Три ближайших соседа, k: 3, ask: [neighbours, class]}}
  - points: 6
    spec:
      model: kmeans
      samples: [[1, 2], [2, 5], [5, 3], [8, 7], [10, 6]]
      centres: [[1, 2], [5, 3]]
      distance: manhattan
      rounds: 2
      decimals: 2
  - points: 2
    question: >
      Два класса распределены нормально и имеют общую ковариационную матрицу $\Sigma$.
      Какова байесовская граница между ними на плоскости?
    options: [окружность, прямая, парабола, гипербола]
    correct: б
  - points: 3
    question: Зачем перед методом ближайших соседей приводят признаки к одному масштабу?
    lines: 4
    answer: Иначе расстояние определяет признак с самым большим разбросом, а остальные почти не влияют.
scale: {"2": 0%, "3": 50%, "4": 70%, "5": 85%}
