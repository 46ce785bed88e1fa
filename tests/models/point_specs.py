"""Random points for the models that take coordinates or a matrix, and their distances by SciPy."""

from itertools import product

import numpy as np
from scipy.spatial.distance import cdist

from tests.models.references import METRICS, distances


def random_points(draw, count, matrix=True):
    """Different points, by their coordinates or by the Manhattan distances between them."""
    grid = list(product(range(max(10, count)), repeat=2))
    samples = [list(point) for point in draw.rng.sample(grid, count)]
    names = draw.of(None, [f"P{number}" for number in range(1, count + 1)])
    if matrix and draw.of(True, False, False):
        return {
            "distances": cdist(samples, samples, "cityblock").astype(int).tolist(),
            "names": names,
        }
    return {"samples": samples, "distance": draw.of(*METRICS), "names": names}


def matrix_of(spec):
    if "distances" in spec:
        return np.array(spec["distances"], float)
    return distances(spec["samples"], spec["samples"], spec)


def positions(key, id):
    """Of the points in the set at this id."""
    return [key.exercise.spec.labels.index(name) for name in key[id]]


def rows_of(key, pattern):
    """The ids of a table's column. `pattern` has a {} for the row."""
    ids = (pattern.format(row) for row in range(1, len(key.values) + 1))
    return [id for id in ids if id in key.values]


# Eight points from a course's solved exercises, as the rows of the upper triangle.
EIGHT_POINTS = {
    "names": [f"A{number}" for number in range(1, 9)],
    "distances": [
        *([45, 63, 57, 41, 28, 95, 6], [55, 49, 35, 11, 5, 25], [11, 23, 54, 47, 65]),
        *([2, 7, 26, 5], [5, 21, 35], [13, 27], [53]),
    ],
}
