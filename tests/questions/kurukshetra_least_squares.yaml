# NIT Kurukshetra CSPC41 mid-term 1, 2023
model: least_squares
x: [2, 4, 6, 10, 12]
y: [5, 7, 15, 18, 25]
symbols: {Sxx: SS_xx, Sxy: SS_xy}
