import json
import re

import jsonschema
import pytest
import yaml

import grader
from grader import models
from grader.authoring.schema import spec_schema
from grader.authoring.starting import starting_spec
from grader.specs.loading import bundled
from tests.sheets import key
from tests.test_docs import examples

each_model = pytest.mark.parametrize("name", models.BUNDLED)


@pytest.fixture(scope="module")
def schema():
    made = json.loads(json.dumps(spec_schema()))
    jsonschema.Draft7Validator.check_schema(made)
    return jsonschema.Draft7Validator(made)


@each_model
@pytest.mark.parametrize("lang", ["en", "ru"])
def test_a_new_spec_works_as_it_stands(name, lang, schema):
    model = models.model_named(name)
    text, unfilled = starting_spec(model, lang)
    exercise = grader.loads(text)
    schema.validate(yaml.safe_load(text))
    assert (unfilled, exercise.spec.language, exercise.spec.title) == ([], lang, {})
    assert grader.grade(exercise, key(exercise)).score == 1
    assert exercise.spec.variants.seed not in starting_spec(model, lang).text
    assert exercise.spec.variants.seed not in grader.sheet(exercise, "html")
    assert [k for k in model.spec.model_fields if f"{k}:" not in text] == []


@each_model
def test_each_commented_value_can_be_switched_on(name, schema):
    text = starting_spec(models.model_named(name)).text
    values = key(grader.loads(text))
    for line in re.findall(r"(?m)^# (\w+: [^\s#].*)", text):
        schema.validate(yaml.safe_load(text + line))
        try:
            # A stop rule takes the place of a single epoch.
            assert key(grader.loads(text + line)) == values or line.startswith("stop:"), line
        except grader.InputError as error:
            assert "cannot be used together" in str(error)


def test_the_schema_accepts_every_exercise_and_example(schema):
    texts = [file.read_text(encoding="utf-8") for file in bundled().values()]
    for text in [*texts, *(code for code in examples("yaml") if re.search("(?m)^model:", code))]:
        schema.validate(yaml.safe_load(text))


@pytest.mark.parametrize(
    "change",
    [
        {"learning_rat": 1},
        {"k": 3},
        {"model": "perceptrom"},
        {"activation": "relu"},
        {"bias": "three"},
        {"stop": {"epochs": 3}},
        {"symbols": {"z": "u"}},
        {"marking": {"shares": {"votes": 1}}},
        {"samples": [{"x": [1]}]},
    ],
    ids=str,
)
def test_the_schema_rejects(schema, change):
    spec = yaml.safe_load(bundled()["perceptron/lecture"].read_text(encoding="utf-8"))
    assert not schema.is_valid(spec | change)


@pytest.mark.parametrize(
    ("change", "is_valid"),
    [
        ({"symbols": {"z": "net"}, "marking": {"shares": {"p": 50}}}, True),
        ({"given": {"a": "1/3", "A": [[[1, "2/3"]]]}}, True),
        ({"given": {"a": "three"}}, False),
        ({"given": {"a": [{"x": 1}]}}, False),
        ({"wrong": {"slip": {"says": "it is wrong"}}}, False),
    ],
    ids=str,
)
def test_the_schema_knows_an_algorithm_in_the_spec(schema, change, is_valid):
    spec = yaml.safe_load(starting_spec(models.model_named("custom")).text)
    assert schema.is_valid(spec | change) == is_valid


def test_a_new_algorithm_has_comments_a_wrong_rule_and_variants():
    text = starting_spec(models.model_named("custom")).text
    exercise = grader.loads(text)
    assert "# Mistakes that you expect." in text
    assert [rule.code for rule in exercise.wrong_rules] == ["rate_left_out"]
    assert len({str(key(grader.variant(exercise, student))) for student in "abc"}) == 3
