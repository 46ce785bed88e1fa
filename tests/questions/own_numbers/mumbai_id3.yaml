# Mumbai University ML, May 2018: a whole ID3 tree, from 8 rows and 4 features.
# The table is the textbook one on sunburn, which has the paper's size and its root.
model: id3
columns: [Hair, Height, Weight, Lotion, Burned]
rows:
  - [blonde, average, light, "no", "yes"]
  - [blonde, tall, average, "yes", "no"]
  - [brown, short, average, "yes", "no"]
  - [blonde, short, average, "no", "yes"]
  - [red, average, heavy, "no", "yes"]
  - [brown, tall, heavy, "no", "no"]
  - [brown, average, heavy, "no", "no"]
  - [blonde, short, light, "yes", "no"]
