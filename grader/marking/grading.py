"""Grades one sheet: follow, diagnose, score, and decide whether a person should look."""

from dataclasses import replace
from pathlib import PurePath

from grader.engine import reasons
from grader.engine.answers import Sheet
from grader.engine.events import Sort
from grader.engine.prose import Text, some_of
from grader.engine.solving import UnsolvableError
from grader.marking import review, score
from grader.marking.diagnosis import Diagnosis, diagnose
from grader.marking.givens import miscopies
from grader.marking.invention import looks_invented
from grader.marking.mistakes import Mistake
from grader.marking.paths import best_path
from grader.marking.reference import Reference, reference_for
from grader.marking.results import Result
from grader.marking.verdicts import ACCEPTED
from grader.specs.exercise import Exercise


def grade(exercise: Exercise, sheet: Sheet) -> Result:
    if sheet.review_reasons and not sheet.answers:
        return Result(
            exercise, sheet, review_reasons=sheet.review_reasons
        )  # unread work must not become a zero
    reference = reference_for(exercise.unlabelled)
    if reference.choices and sheet.answers:
        return _grade_from_choices(exercise, reference, sheet)
    return _grade(exercise, reference, sheet)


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
    task = reference.task(sheet)
    miscopied = miscopies(task) if sheet.givens else ()
    found = diagnose(reference, best_path(reference, task), miscopied)
    marked, invented = _score(reference, found)
    found_reasons = [
        *sheet.review_reasons,
        *review.about_reading(found.plain),
        *review.about_the_unread(found.plain),
        *review.about_the_unused(found.plain),
        *review.about_the_end(found.plain),
        *review.about_the_order(found.own),
        *review.about_givens(miscopied),
        *(() if invented else review.about_the_titles(found)),
        *(
            [reasons.TOO_LITTLE_CALCULATION]
            if invented
            else review.about_following(found.own, found.plain)
        ),
        *review.about_length(reference, found.own, marked.steps),
    ]
    notes = []
    if ids := [id for each in miscopied for id in each.ids]:
        notes.append(Text("Copied otherwise than in the exercise: {ids}.", ids=some_of(ids)))
    if sheet.attachments:
        names = some_of(PurePath(each).name for each in sheet.attachments)
        notes.append(Text("Attached, and not read: {names}.", names=names))
    if not marked.total and any(review.about_givens(miscopied)):
        return Result(exercise, sheet, review_reasons=found_reasons, notes=notes)
    return Result(
        exercise,
        sheet,
        found.plain,
        found.mistakes,
        marked.items,
        marked.total,
        found_reasons,
        notes,
    )


def _score(reference: Reference, found: Diagnosis) -> tuple[score.Score, bool]:
    """The score, and whether the numbers look invented."""
    own, plain = found.own, found.plain
    # Where the student followed the right rule after all, their own is not held against them.
    right = {j.line.id for j in plain.judgements if j.verdict in ACCEPTED} if own.rules else ()
    marked = score.by_skill(reference, own, right, found.habits)
    if found.misconceptions:
        score.scale_short_work(marked, reference)
        score.charge_misconceptions(marked, reference, len(own.rules))
        as_written = score.by_skill(reference, plain, habits=found.habits)
        score.scale_short_work(as_written, reference)
        return max(as_written, marked, key=lambda each: each.total), False
    lone = _lone_slip(found, marked)
    invented = looks_invented(marked, reference, own, lone_slip=lone is not None)
    if lone and not invented:
        score.limit_one_slip(marked, reference, lone)
    score.scale_short_work(marked, reference)
    if invented:
        score.limit_invented_work(marked)
    return marked, invented


def _lone_slip(found: Diagnosis, marked: score.Score) -> Mistake | None:
    """The one mistake that cost anything, if it was made once."""
    if not found.slips:
        return found.habits[0] if len(found.habits) == 1 else None
    lost = score.lost_ids(marked.items)
    charged = [each for each in found.slips if not lost.isdisjoint(each.at)]
    if len(charged) != 1 or found.habits:
        return None
    first, *rest = (fault.line for fault in charged[0].faults)
    recurs = any(line.place != first.place for line in rest)
    return None if recurs or first.cell.kind.sort is Sort.GOAL else charged[0]
