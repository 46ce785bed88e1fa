"""A course's own letters reach every document, and work that uses them is read."""

from dataclasses import replace

import pytest

import grader
from grader import models
from grader.rendering.typesetting import Typesetter
from grader.specs.loading import bundled
from tests.models.drawn import exercise_names, further_exercises

# None of these is a word, a name on a form, or a look-alike of one.
LETTERS = [first + second for first in "ξψζω" for second in "qjzf"]
# Operators, constants, indices and counts; and the coefficients in the formula for roots.
FIXED = {"", "P", "p", "det", "max", "mean", "π", "i", "j", "k", "l", "n", "v", "a", "b", "c"}
FURTHER = {
    f"{model}+{number}": exercise
    for model in models.BUNDLED
    for number, exercise in enumerate(further_exercises(model), 1)
}


def renamed(exercise, symbols):
    return replace(exercise, spec=exercise.spec.model_copy(update={"symbols": symbols}))


def solution(exercise):
    return grader.render(grader.solve(exercise), "text", "en")


@pytest.fixture
def printed(monkeypatch):
    """Each symbol that has been set."""
    symbols, symbol = set(), Typesetter.symbol
    monkeypatch.setattr(Typesetter, "symbol", lambda t, s: symbols.add(s) or symbol(t, s))
    return symbols


@pytest.mark.parametrize("name", [*bundled(), *FURTHER])
def test_each_letter_can_be_changed_and_is_then_read(name, printed, tmp_path):
    exercise = FURTHER.get(name) or grader.load(name)
    usual, before = exercise.model.usual_letters, solution(exercise)
    assert {symbol.letter for symbol in printed if symbol.key not in usual} <= FIXED
    shown = sorted({symbol.key for symbol in printed} & usual.keys())
    for symbols in [*({key: LETTERS[0]} for key in shown), dict(zip(shown, LETTERS, strict=False))]:
        own = renamed(exercise, symbols)
        text = solution(own)
        assert text != before
        assert [key for key, letter in symbols.items() if letter not in text] == []
        (path := tmp_path / "a.txt").write_text(text, encoding="utf-8")
        result = grader.grade(own, path, "en")
        assert (symbols, result.score, result.status) == (symbols, 1, "graded")


@pytest.mark.parametrize("model", models.BUNDLED)
def test_a_model_takes_only_letters_that_it_prints(model, printed):
    exercises = [*map(grader.load, exercise_names(model)), *further_exercises(model)]
    for exercise in exercises:
        solution(exercise)
    keys = {key for exercise in exercises for key in exercise.model.usual_letters}
    assert keys - {symbol.key for symbol in printed} == set()


def test_a_change_is_named_after_its_weight():
    text = solution(renamed(grader.load("backprop/logistic"), {"w": "v"}))
    assert "Δv" in text
    assert "Δw" not in text
