"""Random algorithms give the values that real numpy gives, under the ids that the manual defines.

To run more of them: python -m tests.custom.test_against_numpy FIRST_SEED LAST_SEED
"""

import re
import sys
from collections import Counter, defaultdict
from random import Random

import pytest

import grader
from grader.engine.numbers import Number
from grader.engine.solving import UnsolvableError, solve
from tests.custom.numpy_reference import run_in_numpy
from tests.custom.random_programs import BOOKKEEPING, MOST_TURNS, POSITION, random_program
from tests.custom.specs import custom
from tests.sheets import key

SEEDS_IN_A_TEST = 50


def id_of(place, name, version, index):
    stem = name if version == 1 else f"{name}_v{version}"
    indexes = "_".join(str(each + 1) for each in index)
    return ".".join([*map(str, place), stem + "_" * bool(index and stem[-1].isdigit()) + indexes])


def taken_apart(id, names):
    """The place, the name, the version and the index that an id stands for."""
    *turns, last = id.split(".")
    name = max((name for name in names if last.startswith(name)), key=len)
    version, indexes = re.fullmatch(r"(?:_v(\d+))?(.*)", last.removeprefix(name)).groups()
    index = tuple(int(each) - 1 for each in indexes.split("_") if each)
    parts = tuple(map(int, turns)), name, int(version or 1), index
    assert id_of(*parts) == id
    return parts


def is_close(exact, value):
    return float(exact) == pytest.approx(value, rel=1e-6, abs=1e-6)


def assert_same_values(exercise, text, log):
    """Each entry has numpy's values in numpy's order. A skipped update may repeat an old one."""
    lines, expected, found = text.split("\n"), defaultdict(list), defaultdict(list)
    for write in log.writes:
        if not (write.name.startswith("_") or lines[write.line - 1].endswith(BOOKKEEPING)):
            value = write.value + write.name.startswith(POSITION)
            expected[write.place, write.name, write.index].append(value)
    names = {name for name, _ in log.held}
    for event in (event for event in exercise.key.events if event.asked):
        place, name, version, index = taken_apart(event.id, names)
        assert version <= len(re.findall(rf"\b{name}\b", text)), event.id
        found[place, name, index].append(event)
    for place, name, index in expected.keys() | found.keys():
        owed = expected[place, name, index]
        for event in found[place, name, index]:
            if owed and is_close(event.result, owed[0]):
                owed.pop(0)
            else:
                assert event.line.replaces is event.line.expr, f"{event}, but numpy has {owed}"
                assert any(is_close(event.result, old) for old in log.held[name, index]), event
        assert not owed, f"{id_of(place, name, 1, index)} is missing"


def assert_key_is_right(exercise):
    ids = [event.id for event in exercise.key.events]
    assert len(set(ids)) == len(ids)
    for event in exercise.key.events:
        assert exercise.form.cell_at(event.line.place, event.line.cell.name), event.id
    result = grader.grade(exercise, key(exercise))
    assert (result.score, result.mistakes) == (1, [])


def outcome_of(seed):
    text, given = random_program(seed)
    try:
        log = run_in_numpy(text, given)
    except (ArithmeticError, ValueError):
        log = None
    try:
        exercise = custom(text, given, max_rounds=MOST_TURNS)
    except grader.InputError as error:
        if "limit of" in str(error):
            return "too large"
        assert log is None, f"{error}"
        return "undefined"
    if log is None:
        return "near a tie"
    assert_same_values(exercise, text, log)
    assert_key_is_right(exercise)
    return "agreed"


@pytest.mark.parametrize("first", range(0, 6 * SEEDS_IN_A_TEST, SEEDS_IN_A_TEST))
def test_random_programs_agree_with_numpy(first):
    outcomes = Counter()
    for seed in range(first, first + SEEDS_IN_A_TEST):
        print(f"seed {seed}")
        outcomes[outcome_of(seed)] += 1
    assert outcomes["agreed"] > 0.7 * SEEDS_IN_A_TEST, outcomes


def with_carried_slip(exercise, seed):
    """The sheet of a student who gets one number wrong and goes on from it."""
    asked = [event for event in exercise.key.events if event.asked and not event.decision]
    slipped = Random(seed).choice(asked)
    chosen = {slipped.id: slipped.result + Number(3)}
    try:
        run = solve(exercise.procedure, exercise.asks_line, chosen)
    except UnsolvableError:
        return key(exercise) | {slipped.id: str(chosen[slipped.id])}
    return {event.id: event.value for event in run.events if event.asked}


def assert_documents_and_marking(seed, formats):
    try:
        exercise = custom(*random_program(seed), max_rounds=MOST_TURNS)
    except grader.InputError:
        return
    result = grader.grade(exercise, with_carried_slip(exercise, seed))
    assert result.score is None or 0 <= result.score <= 1
    for format in formats:
        assert grader.render(grader.solve(exercise), format)
        assert grader.render(result, format)
        assert grader.sheet(exercise, "yaml" if format == "text" else format)


@pytest.mark.parametrize("seed", range(30))
def test_documents_render_and_a_carried_slip_is_marked(seed):
    assert_documents_and_marking(seed, ["text", "md", "html"] + ["pdf"] * (seed % 10 == 0))


if __name__ == "__main__":
    print(Counter(map(outcome_of, range(*map(int, sys.argv[1:])))))
