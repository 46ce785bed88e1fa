# A Polish test on artificial intelligence, university not named: naive Bayes for one case.
# The table has the paper's size, and is ours.
model: naive_bayes
language: pl
columns: [Wiek, Dochód, Student, Kredyt, Kupi]
rows:
  - [młody, wysoki, nie, dobry, nie]
  - [młody, niski, tak, słaby, tak]
  - [młody, niski, nie, słaby, nie]
  - [średni, wysoki, nie, dobry, tak]
  - [średni, niski, nie, słaby, tak]
  - [średni, wysoki, tak, dobry, tak]
  - [młody, wysoki, tak, dobry, tak]
  - [młody, wysoki, nie, słaby, nie]
classify: [[młody, niski, nie, dobry]]
