"""Advice on the wrong rules that give the right answers with these numbers."""

from collections.abc import Iterator

from grader.advice import Advice
from grader.advice.relevance import changed_ids, changes_an_answer, needed_ids
from grader.engine.prose import Text
from grader.engine.solving import UnsolvableError, solve
from grader.models.model import WrongRule
from grader.specs.exercise import Exercise


def about_hidden_rules(exercise: Exercise) -> Iterator[Advice]:
    for code, rule in hidden_rules(exercise).items():
        text = Text(
            "With these numbers, this mistake still gives the right answers: {reason}.",
            reason=rule.description,
        )
        yield Advice("hidden_misconception", text, [code])


def hidden_rules(exercise: Exercise) -> dict[str, WrongRule]:
    """By code. A misconception is hidden only if all its versions are."""
    versions: dict[str, list[WrongRule]] = {}
    for rule in exercise.wrong_rules:
        if not rule.needs_a_tie:
            versions.setdefault(rule.code, []).append(rule)
    return {
        code: rules[0]
        for code, rules in versions.items()
        if all(_is_hidden(exercise, rule) for rule in rules)
    }


def _is_hidden(exercise: Exercise, rule: WrongRule) -> bool:
    """A rule that changes only what no answer rests on is not examined, whatever the numbers."""
    try:
        run = solve(exercise.under([rule]), exercise.asks_line, most=len(exercise.key.events))
    except UnsolvableError:
        return False
    if changes_an_answer(exercise, run):
        return False
    changed = changed_ids(exercise, run)
    return not changed or not changed.isdisjoint(needed_ids(exercise.key))
