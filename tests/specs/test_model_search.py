"""Finding a model by the name that a lecturer would use."""

import pytest
from click.testing import CliRunner

import grader
from grader import models
from grader.cli.main import main
from grader.models.model import Area
from grader.specs.model_search import found, installed


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def names_found(search):
    return [model.name for model in found(search, installed().models)]


@pytest.mark.parametrize(
    ("search", "name"),
    [
        ("ADALINE", "delta_rule"),
        ("widrow hoff", "delta_rule"),
        ("K-Means", "kmeans"),
        ("k-NN", "knn"),
        ("knn classifier", "knn"),
        ("naïve bayes", "naive_bayes"),
        ("Bayes theorem", "bayes"),
        ("nearest neigbor", "knn"),
        ("self organising maps", "kohonen"),
        ("back-propogation", "backprop"),
        ("hopfeild", "hopfield"),
        ("decision tree", "id3"),
        ("desicion trees", "id3"),
        ("neural networks", "hebb"),
    ],
)
def test_case_punctuation_and_small_typos_do_not_matter(search, name):
    assert name in names_found(search)
    assert "q_learning" not in names_found(search)


@pytest.mark.parametrize("search", ["", "--", "astrology", "x" * 10_000])
def test_an_unknown_name_finds_nothing(search):
    assert names_found(search) == []


@pytest.mark.parametrize("name", models.BUNDLED)
def test_a_model_is_found_by_each_of_its_names(name):
    model = models.model_named(name)
    for search in (name, model.title.message, *model.common_names):
        assert name in names_found(search)


def test_the_list_has_each_model_once_under_its_field():
    listed = []
    for field in run("list").stdout.split("\n\n"):
        heading, *rows = field.splitlines()
        listed += [(row.split()[0], Area(heading)) for row in rows if row[2] != " "]
    assert sorted(listed) == [(name, models.model_named(name).area) for name in models.BUNDLED]


def test_a_search_lists_only_what_it_means():
    lines = [line.split()[0] for line in run("list", "Widrow", "Hoff").stdout.splitlines() if line]
    assert lines == ["Neural", "delta_rule", "delta_rule/adaline", "delta_rule/logistic", "Start"]


def test_a_search_without_a_result_says_what_to_do():
    result = run("list", "astrology")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "model: custom" in result.stderr


def test_errors_point_to_the_model_that_a_common_name_means():
    assert "did you mean 'delta_rule'?" in run("new", "adaline").stderr
    with pytest.raises(grader.InputError, match="did you mean 'kohonen'"):
        grader.loads("model: self-organizing map")
