"""Random work in random layouts reads back as it was written."""

import random

import pytest

import grader
from tests.contract.student import HABITS, Student, other_value
from tests.reading import layouts
from tests.reading.saving import FORMS
from tests.sheets import as_json, exercise, key


def random_work(rng):
    """A spec, its exercise, and a student's answers with at most one slip."""
    size, is_delta = rng.randint(1, 3), rng.random() < 0.3
    numbers = (lambda: rng.randint(-2, 2)) if is_delta else (lambda: rng.randint(-5, 5))
    spec = {
        "model": "delta_rule" if is_delta else "perceptron",
        "samples": [
            {"x": [numbers() for _ in range(size)], "target": rng.choice((1, -1))}
            for _ in range(rng.randint(3, 4))
        ],
        "weights": [rng.randint(-3, 3) for _ in range(size)],
        "bias": rng.randint(-3, 3),
        "learning_rate": 0.1 if is_delta else rng.choice((1, 0.5)),
        "epochs": rng.randint(1, 3),
        "epoch_error": "none",
        "decimals": 2,
    }
    task = exercise(spec)
    ids = [id for id in key(task) if not id.startswith("final")]
    slips = {rng.choice(ids): other_value(task.precision, rng)} if rng.random() < 0.6 else {}
    answers = Student(task, HABITS[2], slips).work().answers
    return spec, task, {id: value for id, value in answers.items() if id in ids}


def outcome(result):
    return round(result.score, 9), [mistake.at for mistake in result.mistakes]


def read_back(seed, folder):
    """What went amiss: nothing, a review, or a silent misread."""
    rng = random.Random(seed)
    spec, task, answers = random_work(rng)
    work = layouts.Work(spec, answers)
    if seed % 3:
        name, (rows, layout) = rng.choice(list(FORMS)), layouts.table(work, rng)
        content = FORMS[name](rows)
    else:
        name, (content, layout) = rng.choice(["a.txt", "a.md", "a.docx"]), layouts.lines(work, rng)
        content = (
            FORMS["notes.docx"]([[line] for line in content.split("\n")])
            if "docx" in name
            else content
        )
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    result, meant = grader.grade(task, folder / name), grader.grade(task, answers)
    if result.status != meant.status:
        return "review", name, layout, as_json(result)["reasons"]
    return () if outcome(result) == outcome(meant) else ("misread", name, layout, result, meant)


@pytest.mark.parametrize(
    "seeds", [range(start, start + 50) for start in range(0, 300, 50)], ids=str
)
def test_no_layout_is_misread_and_nearly_all_are_read(seeds, tmp_path):
    amiss = [(seed, *found) for seed in seeds if (found := read_back(seed, tmp_path))]
    assert [each for each in amiss if each[1] == "misread"] == []
    assert len(amiss) <= 2, amiss
