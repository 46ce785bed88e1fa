"""Exercises and answer sheets that many tests start from."""

import json
from pathlib import Path

import yaml

import grader

ROOT = Path(__file__).parent.parent
ANSWERS = ROOT / "exercises" / "perceptron" / "answers"
LECTURE = yaml.safe_load((ANSWERS.parent / "lecture.yaml").read_text(encoding="utf-8"))
ADALINE = {
    "model": "delta_rule",
    "samples": [{"x": [1, 1], "target": 1}, {"x": [1, -1], "target": 1}],
    "weights": [0.1, 0.1],
    "bias": 0.1,
    "learning_rate": 0.1,
}


def exercise(base=LECTURE, **changes):
    """The spec with some keys changed, and those set to None removed."""
    spec = {key: value for key, value in (base | changes).items() if value is not None}
    return grader.loads(json.dumps(spec, ensure_ascii=False))


def lecture(**changes):
    return exercise(**{"language": "en"} | changes)


def values(exercise):
    return {event.id: event.value for event in grader.solve(exercise).events}


def key(exercise):
    """The asked values, as a right sheet has them."""
    return {event.id: event.value for event in grader.solve(exercise).events if event.asked}


def without(answers, *prefixes):
    return {id: value for id, value in answers.items() if not id.startswith(prefixes)}


def marked(result, verdict):
    return [mark.id for mark in result.marks if mark.verdict == verdict]


def mistakes(result):
    return [(mistake.kind, mistake.code, mistake.at) for mistake in result.mistakes]


def as_json(subject, lang="en"):
    return json.loads(grader.render(subject, "json", lang))
