"""EM for a mixture, against SciPy and scikit-learn, and on two published examples."""

import numpy as np
import pytest
from scipy.stats import binom, multivariate_normal
from sklearn.mixture import GaussianMixture

import grader
from tests.contract.promises import honest_rounding, worked
from tests.models.checks import Solved, number
from tests.published.printed import differences, entries, faults
from tests.sheets import exercise, key as answers, mistakes

LINE = {"model": "gaussian_mixture", "samples": [1, 2, 4, 6], "means": [2, 5], "variances": [2, 3]}
COINS = {
    "model": "gaussian_mixture",
    "heads": [5, 9, 8, 4, 7],
    "tosses": 10,
    "probabilities": [0.6, 0.5],
    "fixed": ["weights"],
}
SEVEN_POINTS = LINE | {
    "samples": [-3, -2.5, -1, 0, 2, 4, 5],
    "means": [-4, 0, 8],
    "variances": [1, 0.2, 3],
}
PLANE = {"samples": [[0, 1], [2, 0], [3, 4]], "means": [[1, 1], [4, 3]], "variances": None}
FURTHER_SPECS = [
    LINE | {"variances": None, "deviations": [2, 3]},
    COINS | {"binomial_coefficient": True},
]


def random_spec(draw, scale):
    count, size, samples = draw.of(2, 2, 3), draw.of(2, 2, 3), 4 * scale
    spread = draw.of(None, "variances", "deviations", "covariances")
    spec = {
        "weights": draw.of(None, draw.priors(count)),
        "fixed": draw.of([], [], ["weights"]),
        "log_likelihood": draw.of(True, False),
        "rounds": draw.of(1, 1, 2),
    }
    if spread is None:
        return spec | {
            "heads": [draw.whole(0, 8) for _ in range(samples)],
            "tosses": 8,
            "probabilities": [draw.whole(2, 8) / 10 for _ in range(count)],
            "binomial_coefficient": draw.of(True, False),
        }
    spec["fixed"] += draw.of([], [], [spread])
    spec["variance_about"] = draw.of("new_mean", "new_mean", "old_mean")
    if spread != "covariances":
        spreads = [draw.whole(2, 5) for _ in range(count)]
        return spec | {"samples": draw.point(samples), "means": draw.point(count), spread: spreads}
    roots = np.array([draw.points(size, size, 1) for _ in range(count)])
    return spec | {
        "samples": draw.points(samples + 2, size, 3),
        "means": draw.points(count, size, 2),
        "covariances": (roots @ roots.transpose(0, 2, 1) + 3 * np.eye(size, dtype=int)).tolist(),
    }


def e_step(key, turn, p, w):
    """Returns the responsibilities, and the next weights."""
    r = p * w / (p @ w)[:, None]
    key.expect(f"{turn}.p{{}}_{{}}", p)
    key.expect(f"{turn}.r{{}}_{{}}", r)
    if key.spec["log_likelihood"]:
        key.expect(f"{turn}.L", np.log(p @ w).sum())
    if "weights" in key.spec["fixed"]:
        assert f"{turn}.w1" not in key.values
        return r, w
    key.expect(f"{turn}.w{{}}", r.mean(axis=0))
    return r, r.mean(axis=0)


def check_coins(key, w):
    h, theta = np.array(key.spec["heads"]), np.array(key.spec["probabilities"])
    for turn in range(1, key.spec["rounds"] + 1):
        p = binom.pmf(h[:, None], 8, theta)
        if not key.spec["binomial_coefficient"]:
            p /= binom.pmf(h[:, None], 8, 0.5) * 2**8
        r, w = e_step(key, turn, p, w)
        theta = np.array([np.average(h / 8, weights=column) for column in r.T])
        key.expect(f"{turn}.theta{{}}", theta)


def check_gaussians(key, w):
    spec = key.spec
    x, means = (np.reshape(spec[name], (len(spec[name]), -1)) for name in ("samples", "means"))
    spreads = spec.get("covariances") or spec.get("variances") or np.square(spec["deviations"])
    for turn in range(1, spec["rounds"] + 1):
        p = [multivariate_normal.pdf(x, *each) for each in zip(means, spreads, strict=True)]
        r, w = e_step(key, turn, np.transpose(p), w)
        old, means = means, np.array([np.average(x, 0, column) for column in r.T])
        is_flat = "covariances" not in spec
        key.expect(f"{turn}.mu{{}}" + "_{}" * (not is_flat), means.squeeze())
        if set(spec["fixed"]) - {"weights"}:
            continue
        spreads = np.array([np.cov(x.T, aweights=column, ddof=0) for column in r.T])
        if spec["variance_about"] == "old_mean":
            spreads += np.squeeze([np.outer(shift, shift) for shift in means - old])
        if "deviations" in spec:
            key.expect(f"{turn}.sigma{{}}", np.sqrt(spreads))
        else:
            key.expect(f"{turn}.v{{}}" if is_flat else f"{turn}.Sigma{{}}_{{}}_{{}}", spreads)


@pytest.mark.parametrize("seed", range(40))
def test_gaussian_mixture(seed):
    key = Solved("gaussian_mixture", seed)
    count = key.exercise.spec.count
    w = np.array([number(each) for each in key.spec.get("weights", [f"1/{count}"] * count)])
    (check_coins if "heads" in key.spec else check_gaussians)(key, w)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_a_round_in_the_plane_is_that_of_scikit_learn():
    own = grader.load("gaussian_mixture/plane")
    x, means, covariances = (
        np.array(each, float) for each in (own.spec.samples, own.spec.means, own.spec.covariances)
    )
    start = {"means_init": means, "precisions_init": np.linalg.inv(covariances)}
    fit = GaussianMixture(2, weights_init=[0.5, 0.5], max_iter=1, reg_covar=0, **start).fit(x)
    fitted = {"mu{}_{}": fit.means_, "Sigma{}_{}_{}": fit.covariances_, "w{}": fit.weights_}
    for pattern, numbers in fitted.items():
        expected = entries(f"1.{pattern}", numbers)
        assert {id: number(answers(own)[id]) for id in expected} == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(12))
def test_each_wrong_rule_runs_under_any_settings(seed):
    own = Solved("gaussian_mixture", seed).exercise
    for rule in own.wrong_rules:
        if not rule.derived_for and (student := worked(own, rules=(rule,))):
            assert student.answers.keys() == answers(own).keys()


def test_the_seven_points_after_deisenroth_faisal_and_ong():
    r = [
        *[["1.0", "0.0", "0.0"]] * 2,
        ["0.057", "0.943", "0.0"],
        ["0.001", "0.999", "0.0"],
        ["0.0", "0.066", "0.934"],
        *[["0.0", "0.0", "1.0"]] * 2,
    ]
    printed = {
        **entries("1.r{}_{}", r),
        **entries("1.N{}", ["2.058", "2.008", "2.934"]),
        **entries("1.mu{}", ["-2.7", "-0.4", "3.7"]),
        **entries("1.v{}", ["0.14", "0.44", "1.53"]),
    }
    assert faults(exercise(SEVEN_POINTS), printed) == []
    # The book has 0.001 for 0.00015. That is within a unit of the third place, but not the fourth.
    fourth_row = entries("1.r4_{}", ["0.0010", "0.9990", "0.0000"])
    own = exercise(SEVEN_POINTS, decimals=4)
    assert faults(own, answers(own) | fourth_row) == ["1.r4_1", "1.r4_2"]


def test_the_two_coins_after_do_and_batzoglou():
    printed = {
        **entries("1.r{}_1", ["0.45", "0.80", "0.73", "0.35", "0.65"]),
        **entries("1.H{}", ["21.3", "11.7"]),
        **entries("1.T{}", ["8.6", "8.4"]),
    }
    assert differences(exercise(COINS), printed) == []


@pytest.mark.parametrize("rounds", [1, 2])
def test_rounding_is_accepted_where_some_densities_are_tiny(rounds):
    assert list(honest_rounding(exercise(SEVEN_POINTS, rounds=rounds))) == []


def test_variances_about_the_old_means_are_named_within_one_round():
    result = grader.grade(exercise(LINE), answers(exercise(LINE, variance_about="old_mean")))
    assert mistakes(result) == [("misconception", "stale_value", ["1.v1", "1.v2"])]


@pytest.mark.parametrize("student", "abc")
def test_no_component_of_a_variant_is_left_without_samples(student):
    example = exercise(LINE, variants={"seed": "members"})
    samples = set(grader.variant(example, student).spec.samples)
    assert samples != set(example.spec.samples)
    assert (len(samples), sum(2 * x < 7 for x in samples)) == (4, 2)


def test_variants_have_other_heads_and_their_own_binomial_coefficients():
    example = exercise(COINS, binomial_coefficient=True, variants={"seed": "heads"})
    variants = [grader.variant(example, student) for student in "abc"]
    assert len({tuple(each.spec.heads) for each in (example, *variants)}) == 4
    for each in variants:
        likelihood = binom.pmf(int(each.spec.heads[0]), 10, float(each.spec.probabilities[0]))
        assert number(answers(each)["1.p1_1"]) == pytest.approx(likelihood)


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        (LINE | {"means": None}, "add it; Gaussians take samples and means"),
        (LINE | {"tosses": 10}, "remove it"),
        (COINS | {"variances": [1, 2]}, "remove it"),
        (COINS | {"tosses": 8}, "a series has 8 tosses"),
        (COINS | {"heads": [1, 2.5]}, "write a whole number"),
        (COINS | {"probabilities": [1, 0.5]}, "above 0 and below 1"),
        (COINS | {"fixed": ["variances"]}, "the spec has no variances"),
        (LINE | {"binomial_coefficient": True}, "for coins only"),
        (LINE | {"samples": 3}, "give two or more numbers"),
        (LINE | {"means": 3}, "each written as a sample is"),
        (LINE | {"means": [[1, 2], [3, 4]]}, "each written as a sample is"),
        (LINE | {"deviations": [1, 2]}, "either variances or deviations"),
        (LINE | {"variances": [1, 2, 3]}, "give 2, one for each component"),
        (LINE | {"weights": [0.5, 0.6]}, "add up to 1"),
        (
            LINE | {"samples": [2, 2], "rounds": 2},
            r":1: 2.p1_1 .* zero; start with wider components",
        ),
        (LINE | PLANE, "on several axes give these"),
        (LINE | PLANE | {"covariances": [[1, 0], [0, 1]]}, "give 2 matrices of 2 by 2"),
        (LINE | PLANE | {"covariances": [[[1, 2], [2, 1]]] * 2}, "positive definite"),
        (LINE | PLANE | {"covariances": [[[2, 1], [0, 2]]] * 2}, "symmetric"),
    ],
)
def test_a_bad_spec_is_refused_with_its_remedy(spec, message):
    with pytest.raises(grader.InputError, match=message):
        exercise(spec)


M_STEP = {
    "model": "gaussian_mixture",
    "samples": [1, 10, 20],
    "responsibilities": [[1, 0], [0.4, 0.6], [0, 1]],
}


def test_an_m_step_alone():
    printed = entries("1.mu{}", ["3.571", "16.25"]) | entries("1.v{}", ["16.53", "23.44"])
    assert differences(exercise(M_STEP), printed | entries("1.w{}", ["0.4667", "0.5333"])) == []
    coins = exercise(M_STEP, samples=None, heads=[1, 4, 5], tosses=6)
    assert differences(coins, entries("1.theta{}", ["0.3095", "0.7708"])) == []


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"means": [1, 2]}, "an M step alone takes the data"),
        ({"samples": None}, "the M step needs the data"),
        ({"samples": [1, 2]}, "one row for each sample"),
        ({"responsibilities": [[1, 0], [0.4, 0.5], [0, 1]]}, "add up to 1"),
        ({"responsibilities": [[1, 0]] * 3}, "only zeros"),
    ],
)
def test_a_flawed_m_step_is_refused(changes, message):
    with pytest.raises(grader.InputError, match=message):
        exercise(M_STEP, **changes)


def test_a_slip_in_a_responsibility_is_not_charged_again_in_its_complement():
    line = exercise(LINE, ask=["r"])
    result = grader.grade(line, answers(line) | {"1.r2_1": "0.7500", "1.r2_2": "0.2500"})
    assert [mark.id for mark in result.marks if mark.verdict == "wrong"] == ["1.r2_1"]


@pytest.mark.parametrize(("size", "upper", "lower"), [(2, "1_2", "2_1"), (3, "1_3", "3_1")])
def test_a_slip_in_a_covariance_is_not_charged_again_in_its_mirror_image(size, upper, lower):
    samples = [row[:size] for row in ([0, 1, 2], [2, 0, 1], [3, 4, 0], [5, 3, 3])]
    unit = np.eye(size, dtype=int).tolist()
    space = exercise(
        LINE, samples=samples, means=samples[1:3], variances=None, covariances=[unit] * 2
    )
    slipped = {f"1.Sigma2_{upper}": "0.4321", f"1.Sigma2_{lower}": "0.4321"}
    result = grader.grade(space, answers(space) | slipped)
    assert [mark.id for mark in result.marks if mark.verdict == "wrong"] == [f"1.Sigma2_{upper}"]


def test_the_inverse_follows_a_wrong_determinant():
    plane = exercise(LINE | PLANE, covariances=[[[2, 1], [1, 2]]] * 2, ask=["D", "A"])
    slipped = {"1.D1": "5"} | entries("1.A1_{}_{}", [["0.4", "-0.2"], ["-0.2", "0.4"]])
    result = grader.grade(plane, answers(plane) | slipped)
    assert [mark.id for mark in result.marks if mark.verdict == "wrong"] == ["1.D1"]
