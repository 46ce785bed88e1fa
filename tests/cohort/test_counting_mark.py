"""The mark that counts, from one student's records."""

import random

import pytest

from grader.cohort.counting_mark import (
    FinalMark,
    Record,
    Rule,
    final_mark,
    mark_that_counts,
    marked_again,
)
from grader.engine.numbers import Number

LOW, HIGH, FULL = Number(1, 5), Number(4, 5), Number(1)
WAITING, REFUSED = Record("review", LOW), Record("refused", None)


def graded(score, **more):
    return Record("graded", score, **more)


@pytest.mark.parametrize(
    ("record", "mark"),
    [
        (graded(HIGH), FinalMark("graded", HIGH)),
        (WAITING, FinalMark("review")),
        (WAITING._replace(accepted_score=LOW), FinalMark("graded", LOW, True)),
        (graded(HIGH, manual_score=Number(0)), FinalMark("graded", 0, True)),
        (REFUSED._replace(manual_score=HIGH), FinalMark("graded", HIGH, True)),
    ],
)
def test_a_persons_word_comes_first_and_a_provisional_score_is_no_mark(record, mark):
    assert final_mark(record) == mark


@pytest.mark.parametrize(
    ("rule", "records", "key", "score"),
    [
        (Rule.LAST, [graded(HIGH), graded(LOW)], 1, LOW),
        (Rule.LAST, [graded(LOW, manual_score=FULL), WAITING], 1, None),
        (Rule.BEST, [graded(HIGH), graded(LOW), graded(HIGH)], 2, HIGH),
        (Rule.BEST, [graded(FULL, manual_score=LOW), graded(HIGH)], 1, HIGH),
        (Rule.BEST, [REFUSED, graded(HIGH)], 0, None),
        (Rule.BEST, [graded(FULL), WAITING], 0, FULL),
        (Rule.ALL_AGREE, [graded(HIGH), graded(HIGH)], 1, HIGH),
        (Rule.ALL_AGREE, [graded(HIGH), graded(LOW)], 1, None),
        (Rule.ALL_AGREE, [graded(HIGH), WAITING], 1, None),
        (Rule.ALL_AGREE, [graded(HIGH, manual_score=LOW), graded(FULL)], 0, LOW),
        (Rule.ALL_AGREE, [graded(HIGH, is_corrected=True), graded(FULL)], 0, HIGH),
        (Rule.ALL_AGREE, [graded(HIGH, is_corrected=True), graded(0, manual_score=LOW)], 1, None),
    ],
)
def test_each_rule_chooses_among_several(rule, records, key, score):
    counting = mark_that_counts(dict(enumerate(records)), rule)
    assert (counting.key, counting.mark.score) == (key, score)


@pytest.mark.parametrize(
    ("status", "score", "mark"),
    [
        ("graded", FULL, FinalMark("graded", FULL)),
        ("review", HIGH, FinalMark("review")),
        ("refused", None, FinalMark("refused")),
        ("review", LOW, FinalMark("graded", LOW, True)),
    ],
)
def test_an_acceptance_holds_only_for_the_score_that_was_accepted(status, score, mark):
    assert final_mark(marked_again(WAITING._replace(accepted_score=LOW), status, score)) == mark
    manual = marked_again(WAITING._replace(manual_score=HIGH), status, score)
    assert final_mark(manual) == FinalMark("graded", HIGH, True)


@pytest.mark.parametrize("rule", Rule)
def test_withdrawn_work_and_trials_change_nothing(rule):
    chance = random.Random(16)
    kinds = [graded(LOW), graded(FULL), WAITING, REFUSED, graded(LOW, manual_score=HIGH)]
    for _ in range(300):
        records = dict(enumerate(chance.choices(kinds, k=chance.randrange(6))))
        left_out = {key for key in records if chance.random() < 0.5}
        flagged = records | {
            key: records[key]._replace(**{chance.choice(["is_withdrawn", "is_trial"]): True})
            for key in left_out
        }
        rest = {key: record for key, record in records.items() if key not in left_out}
        counting = mark_that_counts(flagged, rule)
        assert counting == mark_that_counts(rest, rule)
        assert (counting is None) == (not rest)
