"""Charts and boards show the numbers of the solution, at their places."""

import re
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
from scipy.cluster.hierarchy import linkage
from sklearn.metrics import roc_curve

import grader
from tests.sheets import exercise


def picture(spec):
    page = grader.render(grader.solve(exercise(spec)), "html")
    return ElementTree.fromstring(re.search(r"<svg\b.*?</svg>", page, re.S)[0])


def corners(path):
    return np.array(re.findall(r"[ML](-?[\d.]+) (-?[\d.]+)", path.get("d")), float)


def test_an_roc_curve_goes_through_the_points_that_scikit_learn_finds():
    labels, scores = [1, 0, 1, 1, 0, 0], [0.9, 0.7, 0.7, 0.6, 0.4, 0.1]
    svg = picture({"model": "roc", "labels": labels, "scores": scores})
    side = float(svg.find("rect").get("width"))
    across, down = corners(svg.find("path[@class='curve area c0']")).T / side
    false_rates, true_rates, _ = roc_curve(labels, scores, drop_intermediate=False)
    assert np.allclose([across, 1 - down], [false_rates, true_rates], atol=1e-3)


def test_the_bars_of_a_dendrogram_stand_at_the_heights_that_scipy_finds():
    points = [[0, 0], [1, 0], [4, 0], [11, 0]]
    svg = picture({"model": "hierarchical", "samples": points, "linkage": "complete"})
    floor = float(svg.find("rect").get("height"))
    bars = [path for path in svg.iter("path") if path.get("class").startswith("curve")]
    drawn = np.sort([floor - corners(bar)[:, 1].min() for bar in bars])
    heights = linkage(points, "complete")[:, 2]
    assert np.allclose(drawn / drawn[-1], heights / heights[-1], atol=1e-2)


def test_a_window_is_tinted_on_its_input_and_its_sum_on_the_output():
    image, kernel = [[1, 2, 3], [4, 5, 6], [7, 8, 9]], [[1, 0], [0, 2]]
    boards = picture({"model": "convolution", "input": image, "kernel": kernel}).findall("g")
    tinted = [
        [text.text for tile, text in pairwise(g) if tile.get("class") == "tinted"] for g in boards
    ]
    assert tinted == [["1", "2", "4", "5"], [], ["11"]]
