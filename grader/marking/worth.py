"""What each value of the key is worth."""

from collections.abc import Mapping

from grader.engine.numbers import Number
from grader.marking.credit import Credit
from grader.marking.paths import Path
from grader.marking.reference import reference_for
from grader.marking.score import Score
from grader.specs.exercise import Exercise


def worth_by_id(exercise: Exercise) -> Mapping[str, Number]:
    """Each value's part of the score by rule 1. They add up to 1; an unchanged value has none."""
    reference = reference_for(exercise.unlabelled)
    score = Score(Credit(reference, Path(reference.following, reference.judgements)))
    return {
        judgement.line.id: item.possible / item.tally.due
        for item in score.items
        if item.possible and item.tally
        for judgement in item.tally.earned
    }
