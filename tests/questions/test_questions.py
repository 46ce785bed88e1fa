"""Questions from real exam papers. Each file's first line names its paper.

Those in `own_numbers` have the paper's task with other numbers, since its own were not recorded.
"""

from pathlib import Path

import pytest

import grader
from tests.models.checks import number
from tests.questions.worked import ANSWERS
from tests.sheets import key, marked

PATHS = {path.stem: path for path in sorted(Path(__file__).parent.rglob("*.yaml"))}
# Many answers to it are right, so it has a test of its own.
DESIGN = "ktu_nor_neuron"


@pytest.mark.parametrize("name", PATHS)
def test_it_can_be_set_and_its_key_scores_one(name):
    exercise = grader.load(PATHS[name])
    result = grader.grade(exercise, key(exercise))
    assert (result.score, result.status) == (1, "graded")
    assert "Answers" in grader.sheet(exercise, "md", "en")


def test_every_question_has_a_worked_answer():
    assert PATHS.keys() == {*ANSWERS, DESIGN}


@pytest.mark.parametrize("name", ANSWERS)
def test_the_worked_answer_is_asked_for_and_is_the_keys(name):
    asked = key(grader.load(PATHS[name]))
    for id, worked in ANSWERS[name].items():
        if isinstance(worked, str | list):
            assert asked[id] == worked, id
        else:
            assert number(asked[id]) == pytest.approx(worked, rel=1e-6, abs=1e-9), id


@pytest.mark.parametrize("name", ANSWERS)
def test_the_worked_answer_is_right_when_rounded(name):
    exercise, worked = grader.load(PATHS[name]), ANSWERS[name]
    written = {id: v if isinstance(v, str | list) else f"{v:.4f}" for id, v in worked.items()}
    result = grader.grade(exercise, key(exercise) | written)
    assert result.score == 1
    assert written.keys() <= set(marked(result, "correct"))


@pytest.mark.parametrize(
    ("w1", "w2", "threshold", "works"),
    [(-1, -1, 0, True), (-3, -2, -1, True), (-1, -1, -1, False), (1, 1, 1, False)],
)
def test_any_neuron_that_gives_nor_is_right(w1, w2, threshold, works):
    chosen = {"start.w1": str(w1), "start.w2": str(w2), "start.b": str(threshold)}
    assert (grader.grade(grader.load(PATHS[DESIGN]), chosen).score == 1) is works
