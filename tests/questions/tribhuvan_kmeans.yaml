# Tribhuvan University CSC410, model set: two rounds of k-means. The points' names are ours.
model: kmeans
samples: {P1: [2, 3], P2: [4, 5], P3: [10, 40], P4: [60, 55], P5: [70, 80]}
centres: [P1, P3]
rounds: 2
