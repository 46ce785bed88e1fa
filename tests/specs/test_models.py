"""Spec errors that are particular to a model."""

import json
import random

import pytest
import yaml

import grader
from grader.specs.loading import bundled
from tests.sheets import key


def text_of(name):
    return bundled()[name].read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("bayes/screening", "0.96", "0.9", "the priors add up to 0.94, not 1"),
        ("bayes/screening", "prior: 0.96, ", "", "only some classes have a prior"),
        ("bayes/screening", "[15, 0]]", "[15]]", "a row for each of the 2 true classes"),
        ("bayes/screening", "ill", "Healthy", "is used twice"),
        ("bayes/ratio", "[[0, 1], [6, 0]]", "[[1, 0], [6, 0]]", "each dearer when it is wrong"),
        ("bayes/ratio", "[0.1, 0.2, 0.7]", "[0.1, 0.2]", "one for each observation"),
        ("gaussian_bayes/curved", "[[2, 1], [1, 3]]", "[[2, 4], [4, 8]]", "singular"),
        ("gaussian_bayes/curved", "[[2, 1], [1, 3]]", "[[-2, 1], [1, -3]]", "positive definite"),
        ("gaussian_bayes/curved", "[[2, 1], [1, 3]]", "[[2, 1], [0, 3]]", "symmetric"),
        ("gaussian_bayes/curved", "[[2, 1], [1, 3]]", "[[2]]", "2 rows and 2 columns"),
        ("gaussian_bayes/curved", ", covariance: [[2, 1], [1, 3]]", "", "no covariance"),
        (
            "gaussian_bayes/shared",
            "classify",
            "covariance: shard\nclassify",
            "did you mean 'shared'",
        ),
        ("gaussian_bayes/sensor", "[4.5]", "[400]", "below 1e-30"),
        ("backprop/relu", "[[2, -1]]", "[[2, -1, 3]]", "the layers do not fit"),
        ("backprop/relu", "relu}", "bipolar}", "no useful derivative"),
        ("backprop/relu", "target: 1", "target: [1, 0]", "one for each unit of the last layer"),
        ("backprop/relu", "rate: 0.1", "rate: 0.1\nloss: cross_entropy", "sigmoid or softmax"),
        ("backprop/logistic", "target: 0.9", "target: -1", "keep from 0 to 1"),
        ("forward_pass/neuron", "[0.4, -0.3]", "[0.4]", "needs 2 weights"),
        ("forward_pass/equality", "bias: [-3, 1]", "bias: [1, 2, 3]", "one number for all"),
        ("stochastic_approximation/line", "0.5/t", "9\nepochs: 40", "diverges"),
        ("stochastic_approximation/line", "0.5/t", "1/t^2", "is no gain"),
        ("stochastic_approximation/line", "0.5/t", "[1, 1]", "give 3 gains"),
        ("stochastic_approximation/line", "0.5/t", "1/t\nfirst_index: 0", "divides by 0"),
        ("hebb/supervised", ", target: -1}\n  - {x: [3", "}\n  - {x: [3", "it has no target"),
        ("kmeans/plane", "[9, 6]]", "[9]]", "its length is 1"),
        ("kmeans/plane", "[A, B, C]", "[A, B]", "give 3 names"),
        ("minimum_distance/prototypes", "decimals: 2", "boundary: true", "one prototype for each"),
        ("minimum_distance/means", "[[6, 1], [8, 3]]", "[[2, 3]]", "it has no boundary"),
        ("knn/vote", "k: 3", "k: 7", "only 6 samples"),
        ("knn/price", "target: 30", "target: cheap", "is not a number"),
        ("kohonen/chain", "decay", "topology: grid\ncolumns: 2\ndecay", "do not fill such rows"),
        ("hopfield/four", "probe: [-1", "probe: [2", "all states as 0 and 1"),
        ("hopfield/four", "width: 2", "order: [1, 2, 2, 4]", "each of the units 1 to 4 once"),
        ("id3/root", "[wet, far, bus]", "[Wet, far, bus]", "'Wet' is 'wet' above"),
        ("id3/root", "[wet, far, bus]", "[wet, bus]", "give 3 values"),
        ("naive_bayes/mail", "[[unknown, none]]", "[[unkown, none]]", "did you mean 'unknown'"),
        ("naive_bayes/fruit", "[4, rough", "[7, rough", "Size does not vary in the class pear"),
        ("q_learning/corridor", "[D]", "[C]", "is terminal"),
        ("q_learning/grid", "state: C, action: up", "state: C, action: left", "has no action"),
        ("multiclass_perceptron/three", "target: C", "target: D", "there is no class"),
        ("perceptron/batch", "[1, -2]", "[[1, 2], [3, 4]]", "model: multiclass_perceptron"),
        ("perceptron/batch", "mode: batch", "order: [1, 4]", "numbered 1 to 3"),
        ("perceptron/batch", "bias: 2", "bias: 2\ncompare_threshold: true", "takes a threshold"),
    ],
)
def test_an_error_names_its_cause(name, old, new, words):
    assert old in text_of(name)
    with pytest.raises(grader.InputError) as refusal:
        grader.loads(text_of(name).replace(old, new))
    assert words in str(refusal.value)


def damaged(value, rng):
    """The same data with one part changed, removed, repeated or replaced."""
    if not value or isinstance(value, str) or rng.random() < 0.1:
        return rng.choice(
            ["0", "1", "-1", "2", "x", "", "1e-20", "1e20", "student", [], ["1"], [["0"]], {}]
        )
    changed = value.copy()
    part = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if rng.random() < 0.15:
        del changed[part]
    elif isinstance(value, list) and rng.random() < 0.15:
        changed.append(value[part])
    else:
        changed[part] = damaged(value[part], rng)
    return changed


@pytest.mark.parametrize("name", bundled())
def test_a_damaged_spec_is_refused_or_works(name, count=25):
    rng, data = random.Random(name), yaml.load(text_of(name), yaml.BaseLoader)
    data.pop("title", None)
    for _ in range(count):
        text = json.dumps(damaged(data, rng))
        try:
            exercise = grader.loads(text)
        except grader.InputError as error:
            assert error.problems, text
            continue
        assert grader.grade(exercise, key(exercise)).score == 1, text
        assert grader.render(grader.solve(exercise), "text"), text
