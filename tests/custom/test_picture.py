"""The plot of an algorithm that is written in the spec."""

import pytest

import grader
from grader.engine.pictures import Plane
from grader.engine.prose import Deferred
from tests.models.drawn import bundled_spec
from tests.sheets import exercise, values


def planes(own):
    run = own.key
    later = (item for _, item in run.story if isinstance(item, Deferred))
    made = (item.make(lambda expr: expr.evaluate(run.values), *item.arguments) for item in later)
    return [each for each in made if isinstance(each, Plane)]


def test_each_epoch_has_its_line():
    own = grader.load("custom/perceptron")
    key = values(own)
    lines = [list(map(str, plane.regions[0].score)) for plane in planes(own)]
    epochs = sorted({id[0] for id in key})
    assert lines == [[key[f"{epoch}.4.{name}"] for name in ("w1", "w2", "b")] for epoch in epochs]


def test_each_round_has_its_clusters():
    first, second = planes(grader.load("custom/kmeans"))
    assert [len(group.points) for group in first.groups] == [1, 3]
    assert [group.centres for group in second.groups] == [[[1.5, 1]], [[4.5, 4]]]


def test_without_a_loop_it_is_drawn_at_the_end():
    spec = {"given": {"X": [[1, 2], [3, 6]]}, "algorithm": "M = [mean(X, axis=0)]"}
    own = exercise({"model": "custom"} | spec, picture={"points": "X", "centres": "M"})
    assert [plane.groups[0].centres for plane in planes(own)] == [[[2, 4]]]
    assert "<svg" in grader.render(grader.solve(own), "html")


@pytest.mark.parametrize(
    ("picture", "error"),
    [
        ({"points": "Z"}, "picture, points: there is no 'Z'"),
        ({"points": "D"}, "picture, points: D is a vector of 4, but it needs two columns"),
        ({"points": "X", "classes": "w"}, "w is a vector of 2, but it needs a vector of 4"),
        ({"points": "X", "bias": "w"}, "w is a vector of 2, but it needs one number"),
    ],
)
def test_a_value_that_cannot_be_drawn_is_refused(picture, error):
    with pytest.raises(grader.InputError, match=error):
        exercise(bundled_spec("custom/perceptron"), picture=picture)
