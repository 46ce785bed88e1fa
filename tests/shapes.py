"""Small algorithms whose loops nest in every way that a form allows."""

import json
from functools import cache

import pytest

import grader

GIVENS = {"X": [3, 7, 5, 11], "Y": [2, 9, 4], "a": 6, "c": 4, "r": 0.6}
ALGORITHMS = {
    "one formula": "m = (a + c) * r",
    "no loop": """
m = (a + c) * r
d = m * m - a
p = d * c + m
""",
    "one loop": """
for x in X:
    a = a + c * x
    d = a * x - a
""",
    "around a loop": """
m = a * c
w = m + c
for x in X:
    d = x - m
    w = w + d * x
w = w / c
p = w * m
""",
    "two loops": """
for i in range(4):
    d = X[i] * X[i] - c
    a = a + d
m = a * r
for i in range(2, 5):
    p = m * i + c
    z = p * r - a
""",
    "two outer loops": """
for epoch in range(2):
    for x in X:
        a = a * r + x
for epoch in range(2):
    for y in Y:
        c = c * r + y
        slope = c * a
""",
    "two inner loops": """
for epoch in range(2):
    for x in X:
        a = a + x * c
    m = a * r
    for y in Y:
        p = m * y - c
""",
    "three deep": """
for epoch in range(2):
    m = a / c + r
    for i in range(2):
        u = m * X[i]
        for j in range(3):
            if i != j:
                z = u * Y[j]
            a = a + u * r + Y[j]
        a = a / c
    a = a - m
p = a * c
""",
    "while in for": """
for y in Y:
    w = y * a
    while w > 2:
        d = w * r
        w = w - d
    p = w * c
""",
    "for before while": """
for x in X:
    a = a + c * x
while a > 2:
    d = a * r
    a = a - d
p = a * c
""",
    "for in while": """
while a < 200:
    for y in Y:
        a = a + y * c
    m = a * r
""",
    "small and capital": """
for x in X:
    d = x * c - a
    D = d * d + r
""",
    "break within a turn": """
for x in X:
    d = x * c + a
    if d > 30:
        break
    a = a + d * r
p = a * c
""",
}

each_shape = pytest.mark.parametrize("shape", ALGORITHMS)


def spec_of(shape, **more):
    algorithm = ALGORITHMS[shape].strip()
    words = set("".join(each if each.isalnum() else " " for each in algorithm).split())
    given = {name: value for name, value in GIVENS.items() if name in words}
    return json.dumps({"model": "custom", "given": given, "algorithm": algorithm} | more)


@cache
def shaped(shape):
    return grader.loads(spec_of(shape))
