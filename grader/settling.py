"""Settles how a file is read, where its headers leave that open.

Reading offers the ways and never sees a mark. Each way is marked, and the one in which the
student's numbers follow best from each other is taken. A close rival goes to a person.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from grader.engine import reasons
from grader.engine.events import Line
from grader.engine.reasons import Reason
from grader.errors import InputError
from grader.marking.causes import HABITS
from grader.marking.grading import grade
from grader.marking.results import Result
from grader.marking.verdicts import Verdict
from grader.reading.forks import Forks
from grader.reading.work import Reader
from grader.specs.exercise import Exercise

# What counts against a reading, beside its own cost. A clear lead is worth one wrong value.
WRONG, RULE, MISSING, DOUBT = 2, 3, 0.4, 2
CLEAR_LEAD = 2
MOST_FOR_SKIPPED_STEPS = 3  # people do jump from the second epoch to the last
MOST_TRIALS = 30
# The effort of all the trials together. Each of these is an effort of 1, and takes about a second:
# a file at the limits on reading, this many lines marked, or this many operands in trial passes.
MOST_EFFORT = 1.5
LINES_IN_AN_EFFORT, OPERANDS_IN_AN_EFFORT = 15_000, 200_000
# Columns that only their numbers name are trusted while at most this share of values is wrong.
MOST_WRONG_IN_A_GUESS = 0.15


class _Trial(NamedTuple):
    result: Result
    forks: Forks
    faults: int
    misfit: float


def settled(exercise: Exercise, read: Reader) -> Result:
    best = _tried(exercise, read, {})
    if not _is_open(best):
        return _concluded(best, [])
    trials = [best]
    seen = {frozenset[object]()}
    while len(trials) < MOST_TRIALS and (forced := _untried([best, trials[0]], seen)) is not None:
        if (trial := _further_trial(exercise, read, forced, trials)) is None:
            return _concluded(best, [*_about_rivals(best, trials), *_about_the_untried(best)])
        trials.append(trial)
        best = min(trials, key=lambda trial: trial.misfit)
    return _concluded(best, [*_about_rivals(best, trials), *_about_guesses(best)])


def _further_trial(
    exercise: Exercise, read: Reader, forced: Mapping[Hashable, int], earlier: Sequence[_Trial]
) -> _Trial | None:
    """None if it would pass the limits. It is expected to take as much as the hardest so far."""
    efforts = list(map(_effort, earlier))
    if sum(efforts) + max(efforts) > MOST_EFFORT:
        return None
    try:
        return _tried(exercise, read, forced)
    except InputError:  # read this way, the file is past a limit
        return None


def _effort(trial: _Trial) -> float:
    """An exam's tasks share the limit, so each one's marking counts that many times."""
    tally, path = trial.forks.tally, trial.result.path
    if path is None:
        return tally.used
    operands = sum(path.judge.task.budget.spent)
    marking = len(path.judgements) / LINES_IN_AN_EFFORT + operands / OPERANDS_IN_AN_EFFORT
    return tally.used + tally.parts * marking


def _about_the_untried(best: _Trial) -> list[Reason]:
    """A way that was not tried may be the student's, unless this one has nothing wrong."""
    is_settled = best.result.exact_score == 1 or best.result.review_reasons
    return _about_guesses(best) or ([] if is_settled else [reasons.TOO_MANY_WAYS])


def _concluded(best: _Trial, further: Sequence[Reason]) -> Result:
    """Work that was not understood gets no score, rather than a zero."""
    result, review_reasons = best.result, [*best.result.review_reasons, *further]
    if (
        review_reasons
        and result.exact_score == 0
        and (best.forks.is_guess or result.sheet.leftovers)
    ):
        return Result(
            result.exercise, result.sheet, review_reasons=review_reasons, notes=result.notes
        )
    return replace(result, review_reasons=review_reasons) if further else result


def _is_open(first: _Trial) -> bool:
    """Whether another reading could win. One fault cannot outweigh the product's own header."""
    others = (each.cost for options in first.forks.met.values() for each in options[1:])
    cheapest = min(others, default=None)
    return first.forks.is_guess or (cheapest is not None and cheapest < first.misfit)


def _untried(
    trials: Sequence[_Trial], seen: set[frozenset[object]]
) -> Mapping[Hashable, int] | None:
    """One of these readings, with one fork taken another way: the least far-fetched first."""
    for forks in (trial.forks for trial in trials):
        ways = [(o.cost, key, n) for key, own in forks.met.items() for n, o in enumerate(own)]
        for _, key, position in sorted(ways, key=lambda way: way[0]):
            forced = {k: n for k, n in {**forks.forced, key: position}.items() if n}
            if (mark := frozenset[object](forced.items())) not in seen:
                seen.add(mark)
                return forced
    return None


def _tried(exercise: Exercise, read: Reader, forced: Mapping[Hashable, int]) -> _Trial:
    sheet, forks = read(forced)
    result = grade(exercise, sheet)
    slips = [each for each in result.mistakes if each.kind == "slip"]
    faults = sum(1 if each.code in HABITS else len(each.faults) for each in slips)
    # A decision that the file lacks is blamed only for two wrong values or more.
    blamed = (each.faults[0] for each in slips)
    faults += sum(each.written is not None and each.line.id not in sheet.answers for each in blamed)
    misfit = forks.cost + WRONG * faults + RULE * (len(result.mistakes) - len(slips))
    if result.path and result.exact_score != 1:
        judgements = result.path.judgements
        steps = (
            j.line
            for j in judgements
            if _is_in_a_row(exercise, j.line) and j.line.id in sheet.answers
        )
        end = max((line.index for line in steps), default=0)
        missing = [each.line for each in judgements if each.verdict is Verdict.MISSING]
        skipped = sum(line.index < end and line.place not in sheet.places for line in missing)
        misfit += MISSING * sum(line.place in sheet.places for line in missing)
        misfit += min(MISSING * skipped, MOST_FOR_SKIPPED_STEPS)
        misfit += WRONG * sum(each.verdict is Verdict.UNREADABLE for each in judgements)
        misfit += sum(id not in result.path.by_id for id in sheet.answers)
    return _Trial(result, forks, faults, misfit + DOUBT * len(result.review_reasons))


def _is_in_a_row(exercise: Exercise, line: Line) -> bool:
    return len(line.place) > 1 or exercise.form.is_step(line.place)


def _about_rivals(best: _Trial, trials: list[_Trial]) -> list[Reason]:
    """A rival counts if its numbers fit better, or if nothing in the file speaks against it."""
    for rival in sorted(trials, key=lambda trial: trial.misfit):
        fits_better = rival.misfit - rival.forks.cost + MISSING < best.misfit - best.forks.cost
        is_as_likely = rival.forks.cost <= best.forks.cost
        is_close = rival.misfit < best.misfit + CLEAR_LEAD and (fits_better or is_as_likely)
        if is_close and _outcome(rival.result) != _outcome(best.result):
            first, second = (
                [t.forks.taken(key).description for key in _differences(t, o)]
                for t, o in ((best, rival), (rival, best))
            )
            doubt = reasons.TWO_READINGS.about(first=first, second=second)
            return [doubt]
    return []


def _differences(trial: _Trial, other: _Trial) -> list[Hashable]:
    forks = trial.forks
    return [key for key in forks.met if forks.forced.get(key, 0) != other.forks.forced.get(key, 0)]


def _outcome(result: Result) -> object:
    return result.exact_score, [mistake.at for mistake in result.mistakes]


def _about_guesses(best: _Trial) -> list[Reason]:
    if best.forks.is_guess and best.faults > MOST_WRONG_IN_A_GUESS * len(best.result.sheet.answers):
        return [reasons.UNKNOWN_COLUMNS]
    return []
