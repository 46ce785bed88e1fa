"""Published classifiers and clusterings. "After" names the book that an example follows."""

import math

import grader
from tests.published.printed import differences, entries, faults
from tests.sheets import exercise, marked, mistakes

TENNIS = {
    "columns": ["Outlook", "Temperature", "Humidity", "Wind", "Play"],
    "rows": [
        row.split()
        for row in (
            "Sunny Hot High Weak No",
            "Sunny Hot High Strong No",
            "Overcast Hot High Weak Yes",
            "Rain Mild High Weak Yes",
            "Rain Cool Normal Weak Yes",
            "Rain Cool Normal Strong No",
            "Overcast Cool Normal Strong Yes",
            "Sunny Mild High Weak No",
            "Sunny Cool Normal Weak Yes",
            "Rain Mild Normal Weak Yes",
            "Sunny Mild Normal Strong Yes",
            "Overcast Mild High Strong Yes",
            "Overcast Hot Normal Weak Yes",
            "Rain Mild High Strong No",
        )
    ],
}


def gaussian(first, second, **more):
    classes = [{"name": "1"} | first, {"name": "2"} | second]
    return exercise({"model": "gaussian_bayes", "classes": classes} | more)


def test_eight_points_after_han_and_kamber():
    samples = [[2, 10], [2, 5], [8, 4], [5, 8], [7, 5], [6, 4], [1, 2], [4, 9]]
    spec = {"model": "kmeans", "samples": samples, "centres": [[2, 10], [5, 8], [1, 2]]}
    first = [[0, 3.61, 8.06], [5, 4.24, 3.16], [8.49, 5, 7.28], [3.61, 0, 7.21]]
    first += [[7.07, 3.61, 6.71], [7.21, 4.12, 5.39], [8.06, 7.21, 0], [2.24, 1.41, 7.62]]
    centres = [[[2, 10], [6, 6]], [[3, 9.5], [6.5, 5.25]], [[3.67, 9], [7, 4.33]]]
    printed = entries("1.{}.d{}", first) | entries("3.4.d{}", [2.5, 3.13]) | {"4.stop": "yes"}
    printed |= entries("{}.m{}_{}", [[*pair, [1.5, 3.5]] for pair in centres])
    assert differences(exercise(spec, decimals=2), printed) == []


def test_two_iris_means_after_gonzalez_and_woods():
    classes = [{"name": "A", "prototypes": [[4.3, 1.3]]}, {"name": "B", "prototypes": [[1.5, 0.3]]}]
    printed = entries("prototype.{}.w0", [-10.09, -1.17]) | {
        "final.boundary": "2.8x1 + 1.0x2 - 8.92 = 0"
    }
    assert differences(exercise({"model": "minimum_distance", "classes": classes}), printed) == []


def test_a_parabola_after_duda_hart_and_stork():
    first, second = [[3, 4], [2, 6], [4, 6], [3, 8]], [[3, 0], [1, -2], [3, -4], [5, -2]]
    printed = {"final.boundary": "x2 = 3.514 − 1.125x1 + 0.1875x1²"}
    spec = {"first": {"samples": first}, "second": {"samples": second}, "covariance": "per_class"}
    assert differences(gaussian(**spec), printed) == []
    assert faults(gaussian(**spec, divisor="n-1"), printed) == ["final.boundary"]


SQUARES = (
    {"samples": [[0, 0], [2, 0], [2, 2], [0, 2]]},
    {"samples": [[4, 4], [6, 4], [6, 6], [4, 6]]},
)


def test_two_squares_after_tou_and_gonzalez():
    printed = entries("class.{}.m{}", [[1, 1], [5, 5]]) | {"shared.C": [[1, 0], [0, 1]]}
    for boundary in ([-4, -4, 24], "x1 + x2 = 6"):
        assert differences(gaussian(*SQUARES), printed | {"final.boundary": boundary}) == []


def test_a_student_did_not_divide_the_squares_scatter():
    printed = entries("class.{}.m{}", [[1, 1], [5, 5]]) | {"final.boundary": "x1 + x2 = 6"}
    printed |= dict.fromkeys(("class.1.C", "class.2.C", "shared.C"), "[[4, 0], [0, 4]]")
    result = grader.grade(gaussian(*SQUARES), printed)
    assert [mistake[:2] for mistake in mistakes(result)] == [
        ("misconception", "scatter_not_divided")
    ]
    assert "final.boundary" in marked(result, "correct")


def test_mahalanobis_distances_after_theodoridis_and_koutroumbas():
    settings = {"covariance": [[1.1, 0.3], [0.3, 1.9]], "discriminant": "distance"}
    spec = gaussian({"mean": [0, 0]}, {"mean": [3, 3]}, **settings, classify=[[1, 2.2]])
    printed = {"shared.A": [[0.95, -0.15], [-0.15, 0.55]], "classify.1.q": [2.952, 3.672]}
    assert differences(spec, printed | {"classify.1.class": 1}) == []


def test_the_textbooks_error_rate_at_a_distance_of_eleven():
    spec = gaussian({"mean": [0, 0, 0]}, {"mean": [3, 1, 1]}, covariance="identity", decimals=4)
    assert differences(spec, {"final.mahalanobis": 11, "final.error": 0.0486}) == []


def test_a_threshold_of_least_risk_after_theodoridis_and_koutroumbas():
    classes = {"mean": 0}, {"mean": 1}
    assert differences(gaussian(*classes, covariance="1/2"), {"final.root1": "1/2"}) == []
    spec = gaussian(*classes, covariance="1/2", loss=[[0, 1], [0.5, 0]], loss_rows="decision")
    assert differences(spec, {"final.threshold": 2, "final.root1": (1 - math.log(2)) / 2}) == []


def test_raschkas_quadratic_has_one_slip_and_its_roots_follow():
    classes = (
        {"prior": "2/3", "mean": 2, "variance": 0.25},
        {"prior": "1/3", "mean": 1.5, "variance": 0.04},
    )
    spec = gaussian(*classes, loss=[[0, 1], [2, 0]], loss_rows="decision", decimals=3)
    printed = {"final.threshold": "1/4", "final.boundary": "10.5x² − 29.5x + 19.655 = 0"}
    result = grader.grade(spec, printed | {"final.root": [1.08625, 1.72328]})
    assert marked(result, "wrong") == ["final.boundary"]
    assert marked(result, "follow_through") == ["final.root1", "final.root2"]
    assert (
        differences(spec, {"final.boundary": [10.5, -29.5, 20.595], "final.root": [1.296, 1.514]})
        == []
    )


def test_risks_from_a_quizs_loss_table():
    def bayes(prior, likelihoods, **more):
        priors = [round(1 - prior, 2), prior]
        classes = [{"name": k, "prior": priors[k], "likelihood": likelihoods[k]} for k in (0, 1)]
        return exercise({"model": "bayes", "classes": classes, "loss": [[0, 2], [10, 0]]} | more)

    assert differences(bayes(0.7, [1, 1]), {"classify.1.risk": [7, 0.6]}) == []
    printed = {"classify.1.posterior2": 0.4242, "classify.1.risk": [4.242, 1.1516]}
    assert differences(bayes(0.05, [0.05, 0.7], significant=4), printed) == []
    # The quiz's threshold of 1/6 for the second posterior is odds of 5 for the first class.
    assert differences(bayes(0.5, [1, 1], rule="ratio"), {"rule.threshold": 5}) == []


def test_naive_bayes_plays_tennis_after_mitchell():
    spec = exercise(
        {"model": "naive_bayes", "classify": [["Sunny", "Cool", "High", "Strong"]]} | TENNIS
    )
    printed = entries("class.{}.prior", ["5/14", "9/14"]) | entries(
        "1.{}.joint", [0.02057, 0.005291]
    )
    printed |= entries("1.{}.p{}", [["3/5", "1/5", "4/5", "3/5"], ["2/9", "3/9", "3/9", "3/9"]])
    assert differences(spec, printed | {"1.posterior1": 0.7954, "1.class": "no"}) == []


def test_naive_bayes_on_wikipedias_measurements():
    men = [[6, 180, 12], [5.92, 190, 11], [5.58, 170, 12], [5.92, 165, 10]]
    women = [[5, 100, 6], [5.5, 150, 8], [5.42, 130, 7], [5.75, 150, 9]]
    features = ["height", "weight", "foot"]
    rows = [[*row, "male"] for row in men] + [[*row, "female"] for row in women]
    spec = {
        "model": "naive_bayes",
        "columns": [*features, "sex"],
        "rows": rows,
        "gaussian": features,
    }
    densities = [["1.5789", "5.9881e-06", "1.3112e-3"], ["2.2346e-1", "1.6789e-2", "2.8669e-1"]]
    printed = entries("1.{}.p{}", densities) | entries("1.{}.joint", ["6.1984e-09", "5.3778e-04"])
    printed |= {"class.1.m1": "5.855", "class.1.variance1": "3.5033e-02"}
    spec = exercise(spec, divisor="n-1", classify=[[6, 130, 8]], significant=5)
    assert faults(spec, printed) == []


def test_id3_plays_tennis_after_mitchell():
    spec = exercise({"model": "id3"} | TENNIS)
    printed = entries("1.{}.gain", [0.246, 0.029, 0.151, 0.048]) | {
        "1.entropy": "0.940",
        "1.4.h1": 0.811,
    }
    assert differences(spec, printed | entries("{}.feature", ["Outlook", "Humidity", "Wind"])) == []


def test_a_tie_for_the_third_neighbour():
    pairs = zip([10, 9, 2, 1, 8, 6, 7], [90, 85, 40, 30, 75, 60, 70], strict=True)
    samples = [{"x": x, "target": y} for x, y in pairs]
    spec = {
        "model": "knn",
        "samples": samples,
        "classify": [5],
        "k": 3,
        "task": "regression",
        "decimals": 2,
    }
    distances = entries("1.{}.d", [5, 4, 3, 4, 3, 1, 2])
    printed = distances | {"1.neighbours": [6, 7, 3], "1.prediction": 56.67}
    other = distances | {"1.neighbours": [6, 7, 5], "1.prediction": 68.33}
    assert differences(exercise(spec, ties="first"), printed) == []
    assert faults(exercise(spec, ties="first"), other) == ["1.neighbours"]
    assert grader.grade(exercise(spec), other).score == 1
    assert differences(exercise(spec, ties="all"), {"1.prediction": 61.25}) == []
