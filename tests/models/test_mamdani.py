"""Mamdani inference, against numpy on a fine grid and published examples."""

from functools import reduce

import numpy as np
import pytest

import grader
from tests.models.checks import Solved, number
from tests.published.printed import differences, entries
from tests.sheets import exercise, key, mistakes, values

CONJUNCTIONS = {"min": min, "product": lambda a, b: a * b}
DISJUNCTIONS = {
    "max": max,
    "probabilistic_sum": lambda a, b: a + b - a * b,
    "bounded_sum": lambda a, b: min(1, a + b),
}
HEDGES = {
    "": lambda degree: degree,
    "not": lambda degree: 1 - degree,
    "very": np.square,
    "not somewhat": lambda degree: 1 - np.sqrt(degree),
}
MAXIMA = {"mean_of_maxima": np.mean, "smallest_of_maxima": min, "largest_of_maxima": max}
AIR_CONDITIONER = {
    "model": "mamdani",
    "inputs": [
        {"name": "temperature", "degrees": {"hot": 0.7, "warm": 0.3}},
        {"name": "humidity", "degrees": {"dry": 0.4, "humid": 0.5}},
    ],
    "output": {
        "name": "fan",
        "universe": [0, 25, 50, 75, 100],
        "sets": {"high": [0, 0, 0.3, 0.7, 1], "medium": [0, 0.4, 1, 0.4, 0]},
    },
    "rules": ["hot and dry then high", "IF warm AND humidity IS humid THEN fan IS medium"],
}
FURTHER_SPECS = [AIR_CONDITIONER]


def random_spec(draw, scale):
    inputs = [
        {"name": name, "value": draw.of(11, 12, 13, 14, 16, 17, 18, 19)}
        | {"sets": {"low": [0, 0, 10, draw.of(20, 30)], "так себе": [draw.of(0, 10), 20, 40]}}
        for name in ("oil heat", "load")
    ]

    def premise():
        first, second = (
            f"{each['name']} is {draw.of('', '', *HEDGES)} {draw.of(*each['sets'])}"
            for each in inputs
        )
        return f"{first} {draw.of('and', 'and', 'or')} {second}"

    sets = {"small": [0, 0, 10, 40], "mid": [draw.of(10, 20), 40, 60], "big": [40, 70, 80, 100]}
    points = list(range(0, 101, 20))
    output = draw.of(
        {"sets": sets},
        {"sets": sets},
        {"sets": sets, "step": draw.of(10, 20) / (1 if scale == 1 else 10)},
        {"sets": {"small": 10, "mid": 40, "big": 75}},
        {
            "universe": points,
            "sets": {n: list(map(float, curve(s, points).round(1))) for n, s in sets.items()},
        },
    )
    return {
        "inputs": inputs,
        "output": {"name": "out"} | output,
        "rules": [f"if {premise()} then out is {name}" for name in [*sets, "mid"] * scale],
        "conjunction": draw.of(*CONJUNCTIONS),
        "disjunction": draw.of(*DISJUNCTIONS),
        "implication": draw.of("clip", "clip", "scale"),
        "aggregation": draw.of("max", "max", "sum"),
        "defuzzification": draw.of(*["centroid"] * 4, "weighted_average", *MAXIMA),
    }


def curve(corners, z):
    a, b, c, d = corners if len(corners) == 4 else (*corners[:2], *corners[1:])
    return np.interp(z, [a - 1e-12, b, c, d + 1e-12], [0, 1, 1, 0])


def strength(spec, rule):
    def truth(condition):
        name, words = condition.split(" is ")
        (variable,) = (each for each in spec["inputs"] if each["name"] == name)
        (own,) = (each for each in variable["sets"] if words.endswith(each))
        degree = curve(variable["sets"][own], variable["value"])
        return HEDGES[words.removesuffix(own).strip()](degree)

    alternatives = rule.removeprefix("if ").split(" then ")[0].split(" or ")
    both = CONJUNCTIONS[spec["conjunction"]]
    truths = (reduce(both, map(truth, each.split(" and "))) for each in alternatives)
    return reduce(DISJUNCTIONS[spec["disjunction"]], truths)


def crisp_output(spec, strengths):
    output, method = spec["output"], spec["defuzzification"]
    sets, names = output["sets"], [rule.split()[-1] for rule in spec["rules"]]
    levels = list(zip(names, strengths, strict=True))
    if spec["aggregation"] == "max":
        levels = [(name, max(w for own, w in levels if own == name)) for name in sets]
    if method == "weighted_average" or np.isscalar(sets["mid"]):
        z = np.array(
            [sets[n] if np.isscalar(sets[n]) else np.mean(sets[n][1:-1]) for n, _ in levels]
        )
        joined = np.array([level for _, level in levels])
    else:
        z = np.array(output.get("universe") or np.arange(0, 100.0001, output.get("step", 0.001)))
        implied = np.minimum if spec["implication"] == "clip" else np.multiply
        own = [
            implied(h, sets[n] if "universe" in output else curve(sets[n], z)) for n, h in levels
        ]
        joined = {"max": np.max, "sum": np.sum}[spec["aggregation"]](own, axis=0)
    if method not in MAXIMA:
        return np.average(z, weights=joined)
    highest = z[joined > joined.max() - 1e-9]
    is_sampled = "universe" in output or "step" in output
    return MAXIMA[method](highest if is_sampled else highest[[0, -1]])


@pytest.mark.parametrize("seed", range(60))
def test_mamdani(seed):
    solved = Solved("mamdani", seed)
    strengths = [strength(solved.spec, rule) for rule in solved.spec["rules"]]
    solved.expect("strength{}", strengths)
    assert number(solved["output"]) == pytest.approx(crisp_output(solved.spec, strengths), abs=2e-3)


def test_a_published_air_conditioner():
    clipped = [["0", "0", "0.3", "0.4", "0.4"], ["0", "0.3", "0.3", "0.3", "0"]]
    printed = entries("strength{}", ["0.4", "0.3"]) | entries("sampled.{1}.implied{0}", clipped)
    printed |= entries("sampled.{}.joined", ["0", "0.3", "0.3", "0.4", "0.4"])
    printed |= {"numerator": "92.5", "denominator": "1.4", "output": "66.07"}
    assert differences(exercise(AIR_CONDITIONER, decimals=2), printed) == []


def test_a_projects_risk_after_negnevitsky():
    """The output's sets are figures there. These give each point to the same rule."""
    inputs = [
        {"name": "funding", "degrees": {"inadequate": 0.5, "marginal": 0.2, "adequate": 0}},
        {"name": "staffing", "degrees": {"small": 0.1, "large": 0.7}},
    ]
    sets = {"low": [0, 0, 20, 30], "normal": [20, 30, 60, 70], "high": [60, 70, 100, 100]}
    rules = ["adequate or small then low", "marginal and large then normal", "inadequate then high"]
    output = {"name": "risk", "sets": sets, "step": 10}
    risk = exercise(AIR_CONDITIONER, inputs=inputs, output=output, rules=rules, decimals=1)
    printed = entries("strength{}", ["0.1", "0.2", "0.5"]) | {"output": "67.4"}
    printed |= entries("sampled.{}.joined", ["0.1"] * 3 + ["0.2"] * 4 + ["0.5"] * 4)
    assert differences(risk, printed) == []


def test_a_variant_keeps_each_input_between_the_same_corners():
    wind = with_input(value=-0.3, sets={"calm": [-1, 0, 1]})
    example = exercise(AIR_CONDITIONER, **wind, rules=["calm then high"], variants={"seed": "s"})
    found = {grader.variant(example, student).spec.inputs[2].value for student in "abcdef"}
    assert len(found) > 1
    assert all(-1 < value < 0 for value in found)


def test_a_product_for_and_is_named():
    fan = exercise(AIR_CONDITIONER, ask=["strength"])
    result = grader.grade(fan, key(fan) | {"strength1": "0.28", "strength2": "0.15"})
    assert [each[1] for each in mistakes(result)] == ["other_conjunction"]


def with_input(**keys):
    return {"inputs": [*AIR_CONDITIONER["inputs"], {"name": "wind"} | keys]}


def with_output(high, medium, **keys):
    return {"output": {"name": "fan", "sets": {"high": high, "medium": medium}} | keys}


def test_an_input_between_the_points_of_a_table_is_interpolated():
    wind = with_input(value=3, universe=[0, 2, 6], sets={"very calm": [1, 0.8, 0.4]})
    found = values(exercise(AIR_CONDITIONER, **wind, rules=["very calm then high"]))
    assert (found["degree3_1"], found["strength1"]) == ("0.7", "0.7")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"rules": ["if hot high"]}, "the word 'then' once"),
        ({"rules": ["if temperature is hott then high"]}, "did you mean 'hot'"),
        ({"rules": ["if heat is hot then high"]}, "there is no variable 'heat'"),
        ({"rules": ["if hot then not high"]}, "a conclusion cannot have 'not'"),
        ({"defuzzification": "weighted_average"}, "it needs shapes"),
        (with_input(degrees={"dry": 1}), "several variables have the set 'dry'"),
        (with_input(degrees={"calm": 0}) | {"rules": ["calm then high"]}, "no rule fires"),
        (with_input(value=1), "both 'sets' and 'value'"),
        (with_input(value=9, sets={"calm": [0, 1, 2]}), "reach only from 0 to 2"),
        (with_input(value=1, sets={"calm": [2, 1, 3]}), "from left to right"),
        (with_output([0, 1], [0, 1, 2]), "it has 2 numbers"),
        (with_output(5, [0, 1, 2]), "only some are single numbers"),
        (with_output([0, 5, 9], [4, 5, 6]), "overlaps more than"),
        (with_output([0, 5, 9], [4, 5, 6], step="1e-20"), "the limit is 101 points"),
        (with_output([0, 5, 9], [4, 5, 6], step=9), "0 at every point"),
    ],
)
def test_a_flawed_spec_is_refused(changes, message):
    with pytest.raises(grader.InputError, match=message):
        exercise(AIR_CONDITIONER, **changes)
