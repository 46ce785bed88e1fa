# Tribhuvan University CSC410, model set: frequent itemsets of 5 transactions, with a support of 3.
# The transactions are ours.
model: apriori
transactions: [[A, B, C], [A, B, C, D], [B, C], [A, B, C, E], [A, D]]
min_support: 3
