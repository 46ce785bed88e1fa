"""The answer to each question by id: published, worked out on paper, or from another library."""

from math import exp, sqrt, tanh

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.optimize import linprog
from scipy.special import expit
from scipy.stats import entropy, linregress
from sklearn.decomposition import PCA
from sklearn.metrics import average_precision_score, roc_auc_score
from sklearn.metrics.pairwise import rbf_kernel

from tests.models.references import slope_of


def each(pattern, numbers):
    """`pattern` has a {} for each index of `numbers`, counted from 1."""
    return {
        pattern.format(*(i + 1 for i in index)): float(value)
        for index, value in np.ndenumerate(np.asarray(numbers))
    }


def line(x, y):
    fit = linregress(x, y)
    return {"line.slope": fit.slope, "line.intercept": fit.intercept}


def components(*features):
    """The key gives each eigenvector a positive first entry."""
    pca = PCA().fit(np.transpose(features))
    vectors = pca.components_ * np.sign(pca.components_[:, :1])
    return each("values.lambda{}", pca.explained_variance_) | each("vectors.e{}_{}", vectors)


def first_scores(*features):
    pca = PCA(1)
    scores = pca.fit_transform(np.transpose(features))[:, 0]
    return each("score.{}.z1", scores * np.sign(pca.components_[0, 0]))


def heights(method):
    points = [[1, 1], [1.5, 1.5], [5, 5], [3, 4], [4, 4], [3, 3.5]]
    merged = {"merges.3.merged": list("DEF"), "merges.4.merged": list("CDEF")}
    return each("merges.{}.height", linkage(points, method)[:, 2]) | merged


def areas(labels, scores):
    return {
        "final.auc": roc_auc_score(labels, scores),
        "final.ap": average_precision_score(labels, scores),
    }


def gain(*branches):
    """Each branch has its count of each class."""
    counts = np.array(branches)
    remainder = np.average(entropy(counts, base=2, axis=1), weights=counts.sum(axis=1))
    return entropy(counts.sum(axis=0), base=2) - remainder


def output_after_a_step(x, hidden, last):
    """By numerical gradients, for the target 1 and the rate 1."""
    hidden, last = np.array(hidden), np.array(last)

    def loss():
        return (1 - expit(last @ expit(hidden @ x))) ** 2 / 2

    hidden, last = hidden - slope_of(loss, hidden), last - slope_of(loss, last)
    after = {"after.1.y2_1": expit(last @ expit(hidden @ x)), "after.1.loss": loss()}
    return each("1.1.w1_{}_{}", hidden) | each("1.1.w2_1_{}", last) | after


def best_corner(A, b, c):
    best = linprog(np.negative(c), A, b)
    return each("r{}", best.x) | {"f_max": -best.fun}


PUBLISHED = {
    "ucas_gaussian_boundary": {"final.boundary": ["-4", "-4", "24"]},
    "ucas_count_of_discriminants": {"N": 25},
    "ucas_boundaries_of_regions": each("d12_{}", [-2, -1, 1])
    | each("d23_{}", [0, 2, 0])
    | each("d31_{}", [2, -1, -1]),
    "ucas_count_of_coefficients": {"N1": 4, "N2": 10},
    "ucas_perceptron": each("final.w{}", [2, -2, -2]) | {"final.b": 1, "5.stop": "yes"},
    "ucas_multiclass_perceptron": each("final.w{}_{}", [[-1, -1], [0, 0], [2, 2]])
    | each("final.b{}", [-1, 0, -2]),
    "ucas_potential_hermite": {f"final.c{i}_{j}": 0 for i in range(3) for j in range(3)}
    | {"final.c0_2": 32, "final.c2_0": -32},
    "ucas_potential_exponential": each("final.q{}", [1, 1, -1, -1])
    | {"1.4.g": exp(-2) - exp(-4), "2.2.g": exp(-4) - 2 * exp(-2)},
}

WORKED = {
    "kurukshetra_z_test": {"z": 25 / (280 / 20)},
    "kurukshetra_pca": components([5, 10, 2, 4], [8, 12, 6, 7]),
    "kurukshetra_least_squares": line([2, 4, 6, 10, 12], [5, 7, 15, 18, 25]),
    "mumbai_least_squares": line(range(5), [2, 3, 5, 4, 6]) | {"predict.1.prediction": 2.2 + 9},
    "mumbai_complete_link": heights("complete"),
    "mumbai_average_link": heights("average"),
    "mumbai_pca": first_scores([2, 1, 0, -1], [4, 3, 1, 0.5]),
    "ktu_two_activations": each("sample.1.y{}", [expit(1.28), tanh(1.28 / 2)]),
    # Hebb's weights are the sum of target times input over the four rows.
    "ktu_hebb_nor": {"final.w1": -2, "final.w2": -2, "final.b": -2},
    # The first sample is the only one that is ever wrong.
    "ktu_perceptron": each("final.w{}", [1, 1, -1, -1]) | {"final.b": 1, "2.stop": "yes"},
    "kathmandu_linear_and_step": each("sample.1.y{}", [8 - 4 - 4 + 1.8, 1]),
    # The third point changes its cluster in round 2.
    "tribhuvan_kmeans": each("1.m{}_{}", [[3, 4], [140 / 3, 175 / 3]])
    | each("2.m{}_{}", [[16 / 3, 48 / 3], [65, 67.5]])
    | {"2.3.d1": sqrt(7**2 + 36**2), "2.3.cluster": "1"},
    "polish_total_probability": {"classify.1.evidence": (8 / 13 + 3 / 9) / 2},
    "hse_roc_and_pr_areas": areas(
        [1, 1, -1, -1, 1, 1, -1, 1], [0.1, 0.8, 0.2, 0.25, 0.9, 0.3, 0.6, 0.95]
    ),
    # A precision of 0.9 is one false positive to nine true ones.
    "hse_confusion_matrix": {"TP": 350, "FN": 150, "FP": 350 / 9, "TN": 500 - 350 / 9},
}

WITH_OWN_NUMBERS = {
    "mumbai_id3": {
        "1.1.gain": gain([2, 2], [0, 3], [1, 0]),
        "1.4.gain": gain([3, 2], [0, 3]),
        "1.feature": "Hair",
        "2.feature": "Lotion",
        "2.stop": "yes",
    },
    "ktu_fuzzy_sets": each("U{}", [0.6, 0.5, 0.9, 1])
    | each("I{}", [0.2, 0.4, 0.3, 0])
    | each("C{}", [0.8, 0.5, 0.1, 0])
    | each("D{}", [0.2, 0.5, 0.7, 1])
    | each("S{}", [1 - 0.8 * 0.4, 1 - 0.5 * 0.6, 1 - 0.1 * 0.7, 1]),
    # Output 2 fires wrongly for sample 1, and both outputs are wrong for sample 2.
    "kathmandu_two_outputs": each(
        "final.w{}_{}", 0.25 + 0.9 * np.array([[0, -1, -1], [-1, 1, -1 + 1]])
    )
    | {"classify.1.y1": "1", "classify.1.y2": "0"},
    "kathmandu_forward_after_step": output_after_a_step(
        [0.35, 0.9], [[0.1, 0.8], [0.4, 0.6]], [0.3, 0.9]
    ),
    # These are Mazur's figures.
    "kathmandu_errors_of_two_outputs": each("sample.1.y2_{}", [0.75136507, 0.772928465])
    | each("sample.1.loss{}", [0.274811083, 0.023560026])
    | {"sample.1.loss": 0.298371109},
    "tribhuvan_apriori": each("1.{}.count", [4, 4, 4, 2, 1])
    | each("2.{}.count", [3, 3, 4])
    | {"3.1.itemset": list("ABC"), "3.1.count": 3, "3.1.frequent": "yes"},
    "polish_naive_bayes": {
        "1.1.joint": 3 / 8 * (3 * 1 * 3 * 1) / 3**4,
        "1.2.joint": 5 / 8 * (2 * 2 * 2 * 3) / 5**4,
        "1.class": "nie",
    },
    "polish_id3": {
        "1.1.gain": gain([3, 2], [0, 3]),
        "1.4.gain": gain([1, 3], [2, 2]),
        "2.3.gain": gain([3, 0], [0, 2]),
        "2.feature": "Student",
    },
    "polish_linear_programme": best_corner([[1, 2], [3, 1]], [8, 9], [2, 3]),
    "wisconsin_leaves": {"1.c": "1", "2.c": "0", "3.c": "1"},
    "wisconsin_one_weight": {"w_new": 0.5 - 0.5 * (0.2 * 0.16 * 0.24 * 2)},
    # A threshold between 5 and 6 misses only the third sample.
    "wisconsin_stump": {"a_max": 7 / 8},
    "wisconsin_gram_matrix": each("gram.K{}_{}", rbf_kernel([[0, 1], [2, 1], [1, 3]], gamma=1 / 8)),
    # Moving right gives V = (V + V′)/4, and next to the goal V = 4 + V/4.
    "berkeley_value_iteration": each("{}.{}.v", [[0, 0, 4], [0, 1, 5], [1 / 4, 6 / 4, 4 + 5 / 4]])
    | {"policy.1.action": "right"},
}

ANSWERS = PUBLISHED | WORKED | WITH_OWN_NUMBERS
