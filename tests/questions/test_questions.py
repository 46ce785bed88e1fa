"""Questions from real exam papers, set as they stand. Each file's first line names its paper."""

from pathlib import Path

import pytest

import grader
from tests.sheets import key

FOLDER = Path(__file__).parent
PUBLISHED = {
    "ucas_count_of_discriminants": {"N": "25"},
    "ucas_count_of_coefficients": {"N1": "4", "N2": "10"},
}


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.yaml")), ids=lambda path: path.stem)
def test_it_can_be_set_and_its_key_scores_one(path):
    exercise = grader.load(path)
    result = grader.grade(exercise, key(exercise))
    assert (result.score, result.status) == (1, "graded")
    assert "Answers" in grader.sheet(exercise, "md", "en")


@pytest.mark.parametrize("name", PUBLISHED)
def test_the_published_answer_is_the_keys(name):
    assert PUBLISHED[name].items() <= key(grader.load(FOLDER / f"{name}.yaml")).items()
