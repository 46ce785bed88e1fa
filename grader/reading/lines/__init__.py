"""Worked lines, such as `s = 3 + 1·2 + 1·3 = 8 → y = 1`, with prose between them."""
