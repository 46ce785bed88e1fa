model: naive_bayes
title:
  en: Likelihoods from a table
  pl: Wiarygodności z tabeli
  ru: Правдоподобия из таблицы
priors: {flu: 0.3, cold: 0.7}
likelihoods:
  Fever: {high: [0.6, 0.1], mild: [0.3, 0.4], absent: [0.1, 0.5]}
  Cough: [0.8, 0.6]
  Sneezing: [0.2, 0.9]
classify: [[mild, "yes", "no"], [high, "no", "yes"], [mild, "no", "no"]]
reject_below: 0.9
significant: 3
