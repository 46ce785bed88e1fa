"""With `drawing: 2`, data stay sensible, rounding stays small, and classmates' answers differ."""

import json
from itertools import combinations

import numpy as np
import pytest
import yaml

import grader
from grader.authoring.drawing import draw_together
from grader.authoring.likeness import likeness_of
from grader.authoring.magnification import magnification
from grader.authoring.starting import starting_spec
from grader.authoring.variants import numbered
from grader.models import BUNDLED, model_named
from grader.specs.loading import bundled
from tests.authoring import pinning
from tests.sheets import key

PINNED = json.loads(pinning.FILE.read_text(encoding="utf-8"))
DAYS = (
    "sunny damp calm no, sunny damp windy no, sunny dry calm yes, overcast damp calm yes, "
    "overcast dry windy yes, overcast damp windy yes, rain dry calm yes, "
    "rain damp windy no, rain dry windy no, rain damp calm yes, sunny damp calm no"
)
WEATHER = {"columns": ["Sky", "Air", "Wind", "Walk"], "rows": list(map(str.split, DAYS.split(",")))}
TABLE_TASKS = {
    "id3": {"depth": 1},
    "naive_bayes": {"classify": [["sunny", "dry", "windy"]], "smoothing": 1},
    "cart": {"depth": 1},
}


def seeded(spec, **wishes):
    if isinstance(spec, str):
        spec = yaml.load(bundled()[spec].read_text(encoding="utf-8"), yaml.BaseLoader)
    return grader.loads(json.dumps(spec | {"variants": {"seed": "a", "drawing": 2} | wishes}))


def classmates(example, count=6):
    return [grader.variant(example, f"s{number}") for number in range(count)]


def share_in_common(first, second):
    numbers = [e for e in first.key.events if e.asked and not e.decision]
    return np.mean([second.key.by_id[e.id].result == e.result for e in numbers])


def assert_is_sensible_weather(rows):
    assert rows != WEATHER["rows"]
    assert len({tuple(row) for row in rows}) == len({tuple(row[:-1]) for row in rows})
    assert {row[-1] for row in rows if row[0] == "overcast"} == {"yes"}
    walks = {w: np.mean([r[-1] == "yes" for r in rows if r[2] == w]) for w in ("calm", "windy")}
    assert walks["calm"] > walks["windy"]


@pytest.mark.parametrize("name", PINNED)
def test_issued_variants_stay_as_they_were(name):
    assert pinning.drawn_from(PINNED[name]["spec"]) == PINNED[name]["drawn"]


def test_every_model_is_pinned():
    """To add a new model's entry, run `python -m tests.authoring.pinning`."""
    assert {entry["spec"]["model"] for entry in PINNED.values()} == set(BUNDLED)


@pytest.mark.parametrize("name", PINNED)
def test_a_variant_takes_the_examples_work_and_its_key_scores_one(name):
    example = seeded(PINNED[name]["spec"])
    own = grader.variant(example, "anna")
    result = grader.grade(example, {"student": "anna", "answers": key(own)})
    assert (result.score, result.status) == (1, "graded")
    assert len(own.key.events) == len(example.key.events)
    assert pinning.givens(own) != pinning.givens(example)


@pytest.mark.parametrize("model", TABLE_TASKS)
def test_a_table_has_no_contradiction_and_keeps_its_relations(model):
    for own in classmates(seeded({"model": model} | WEATHER | TABLE_TASKS[model])):
        assert_is_sensible_weather(own.spec.rows)


@pytest.mark.parametrize("name", ["linear_regression/online", "least_squares/sums"])
def test_measured_data_keep_their_trend(name):
    def trend(spec):
        return np.corrcoef(np.array(spec.x, float)[:, 0], np.array(spec.y, float))[0, 1]

    example = seeded(name)
    assert all(trend(own.spec) / trend(example.spec) > 0.499 for own in classmates(example))


def test_a_test_for_an_illness_stays_one_and_classmates_differ():
    example = seeded("bayes/screening")
    drawn = classmates(example, 12)
    for own in drawn:
        healthy, ill = own.spec.classes
        assert healthy.likelihood < ill.likelihood
        assert own.spec.loss[0][1] < own.spec.loss[1][0]
    assert max(share_in_common(*pair) for pair in combinations([example, *drawn], 2)) < 0.5


def test_magnification_follows_each_rounding_through_the_later_lines():
    def magnified(last_line):
        lines = f"a = x / 3\nb = 5 * a\n{last_line}"
        own = grader.loads(json.dumps({"model": "custom", "given": {"x": 1}, "algorithm": lines}))
        return float(magnification(own.key, own.precision))

    # c has its own rounding, twice b's, and a's: 2·5 times, or 2·5 − 9 times.
    assert magnified("c = 2 * b") == pytest.approx(1 + 2 + 10, abs=0.01)
    assert magnified("c = 2 * b - 9 * a") == pytest.approx(1 + 5, abs=0.01)  # b is then the worst


def test_the_delta_rule_does_not_diverge():
    """A step multiplies an error of the weights by the matrix I − η·x·xᵀ."""

    def growth(own):
        product = np.eye(3)
        for sample in own.spec.samples:
            x = np.array([*sample.x, 1], float)
            product = (np.eye(3) - 0.1 * np.outer(x, x)) @ product
        return max(abs(np.linalg.eigvals(product)))

    assert max(map(growth, classmates(seeded("delta_rule/adaline"), 12))) <= 1.001
    assert max(map(growth, classmates(seeded("delta_rule/adaline", drawing=1), 12))) > 2


def test_groups_differ_from_each_other_even_where_few_variants_exist():
    for seed in "abcd":
        example = seeded("hopfield/four", seed=seed)
        assert likeness_of(example, [numbered(example, group) for group in range(3)]).worst <= 0.5


def test_likeness_tells_where_classmates_share_most_answers():
    example = seeded("bayes/screening", keep=["likelihood"])
    found = likeness_of(example, classmates(example))
    assert found.shares_most_answers
    assert found.with_example == pytest.approx(5 / 7)  # all but the two risks
    example = seeded("bayes/screening")
    assert not likeness_of(example, classmates(example)).shares_most_answers


def test_a_shared_table_is_the_same_and_fair_for_each_task():
    examples = [seeded({"model": model} | WEATHER | own) for model, own in TABLE_TASKS.items()]
    for number in range(2000, 2004):
        drawn = draw_together(examples, [{"table": ("rows",)}] * 3, number)
        assert_is_sensible_weather(drawn[0].spec.rows)
        for own, example in zip(drawn, examples, strict=True):
            assert own.spec.rows == drawn[0].spec.rows
            assert len(own.key.events) == len(example.key.events)


def test_shared_data_may_stand_under_other_keys_and_stay_if_one_task_keeps_them():
    points = [[1, 1], [2, 4], [6, 3], [7, 7]]
    kmeans = seeded({"model": "kmeans", "samples": points, "centres": [[0, 0], [8, 8]]})
    sums = {"model": "custom", "given": {"X": points, "k": 2}, "algorithm": "s = k * sum(X)"}
    places = [{"points": ("samples",)}, {"points": ("given", "X")}]
    for ranges, stays in (({"X": [0, 9]}, False), ({"k": [2, 9]}, True)):
        first, second = draw_together([kmeans, seeded(sums, ranges=ranges)], places, 2000)
        assert first.spec.samples == [list(row) for row in second.spec.given["X"]]
        assert (first.spec.samples == points) == stays


def test_a_new_spec_has_the_second_drawing_and_an_unknown_one_is_refused():
    assert yaml.safe_load(starting_spec(model_named("id3")).text)["variants"]["drawing"] == 2
    with pytest.raises(grader.InputError, match="from 1 to 2"):
        seeded("id3/root", drawing=3)


@pytest.mark.parametrize(("written", "drawings"), [({}, [1, 1, 1]), ({"drawing": 2}, [2, 2, 1])])
def test_an_exam_hands_its_drawing_to_each_task_that_names_none(written, drawings):
    task = {"model": "id3", "points": 1} | WEATHER
    wishes = ({}, {"variants": {"seed": "b"}}, {"variants": {"seed": "c", "drawing": 1}})
    exam = {"tasks": [{"spec": task | own} for own in wishes], "variants": {"seed": "a"} | written}
    assert [
        own.spec.variants.drawing for own in grader.loads(json.dumps(exam)).exercises
    ] == drawings
