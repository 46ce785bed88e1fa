"""Grades one sheet: follow, diagnose, score, and decide whether a person should look."""

from dataclasses import fields, replace
from pathlib import PurePath

from grader.engine import reasons
from grader.engine.answers import Sheet
from grader.engine.prose import Text, some_of
from grader.engine.solving import UnsolvableError
from grader.marking import review
from grader.marking.diagnosis import diagnose
from grader.marking.factors import diagnose_with_own_factors
from grader.marking.reference import Reference, reference_for
from grader.marking.results import Result
from grader.marking.row_order import in_the_order_of
from grader.marking.score import score_of
from grader.specs.exercise import Exercise

MOST_CELLS_PAST_THE_KEY = 2_000


def grade(exercise: Exercise, sheet: Sheet) -> Result:
    if sheet.review_reasons and not sheet.answers:
        return Result(
            exercise, sheet, review_reasons=sheet.review_reasons
        )  # unread work must not become a zero
    reference = reference_for(exercise.unlabelled)
    if _cells_past_the_key(reference, sheet) > MOST_CELLS_PAST_THE_KEY:
        too_long = [*sheet.review_reasons, reasons.FAR_TOO_MANY_ROUNDS]
        return Result(exercise, sheet, review_reasons=too_long)
    if reference.choices and sheet.answers:
        return _grade_from_choices(exercise, reference, sheet)
    return _grade(exercise, in_the_order_of(sheet, reference), sheet)


def _cells_past_the_key(reference: Reference, sheet: Sheet) -> int:
    """In the turns that the sheet has and the key lacks. Marking would follow every one."""
    if sheet.answers.keys() <= reference.exercise.key.by_id.keys():
        return 0
    further = len(reference.exercise.form.turns_in(sheet.answers) - reference.turns)
    return further * len(reference.lines) // max(1, len(reference.turns))


def _grade_from_choices(exercise: Exercise, example: Reference, sheet: Sheet) -> Result:
    """Where students pick some givens, each has a key of their own."""
    chosen = {
        id: answer.value
        for id in example.choices
        if (answer := sheet.answers.get(id)) and answer.value is not None
    }
    if absent := [id for id in example.choices if id not in chosen]:
        doubt = reasons.CHOSEN_VALUES_MISSING.about(ids=absent)
        return Result(exercise, sheet, review_reasons=[*sheet.review_reasons, doubt])
    try:
        reference = Reference(replace(exercise, chosen=chosen))
    except UnsolvableError:
        doubt = reasons.CHOSEN_VALUES_UNSOLVABLE
        return Result(exercise, sheet, review_reasons=[*sheet.review_reasons, doubt])
    result = _grade(reference.exercise, reference, sheet)
    if example.calculated - reference.calculated:
        return replace(
            result, review_reasons=[*result.review_reasons, reasons.CHOSEN_VALUES_TRIVIAL]
        )
    return result


def _grade(exercise: Exercise, reference: Reference, sheet: Sheet) -> Result:
    reference, found = diagnose_with_own_factors(reference, sheet)
    if reference.exercise.chosen != exercise.chosen:  # the result shows the student's own key
        labels = (each.name for each in fields(exercise) if each.name != "chosen")
        exercise = reference.exercise.labelled(**{name: getattr(exercise, name) for name in labels})
    score = score_of(
        reference, found, lambda ended: score_of(reference, diagnose(reference, ended))
    )
    found_reasons = review.reasons_for(found, score)
    notes = []
    if ids := [id for each in found.miscopies for id in each.ids]:
        notes.append(Text("Copied otherwise than in the exercise: {ids}.", ids=some_of(ids)))
    if sheet.attachments:
        names = some_of(PurePath(each).name for each in sheet.attachments)
        notes.append(Text("Attached, and not read: {names}.", names=names))
    if not score.total and reasons.GIVENS_DIFFER in found_reasons:
        return Result(exercise, sheet, review_reasons=found_reasons, notes=notes)
    return Result(
        exercise, sheet, found.shown, found.mistakes, score.items, score.total, found_reasons, notes
    )
