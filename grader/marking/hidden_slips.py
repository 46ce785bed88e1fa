"""One slip in a value that is not on the sheet, showing as several wrong values after it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from grader.engine.answers import Answer
from grader.engine.decisions import Step
from grader.engine.events import Line
from grader.engine.numbers import ONE, ZERO, Number, UndefinedError
from grader.engine.prose import Formula, Shown, Text
from grader.marking.paths import Path, best_path
from grader.marking.reference import Reference
from grader.marking.verdicts import Judgement, Verdict

# One unit for each value's own rounding, one for the value that the hidden one is solved from,
# and one for a product rounded on the way.
MARGIN = 3


def with_hidden_decision(reference: Reference, path: Path) -> Path | None:
    """The sheet marked as if it had a wrong decision that it leaves out, if that fits better.

    An update that was merely not made needs no such story.
    """
    first = path.faults[0].line
    judgements = reversed(path.judge.judgements[: first.index])
    in_its_step = takewhile(lambda each: each.line.place == first.place, judgements)
    hidden = next((each for each in in_its_step if each.line.outcome is not None), None)
    if hidden is None or hidden.written is not None or hidden.verdict is Verdict.UNREADABLE:
        return None
    if all(each.is_skipped_update and each.line.place == first.place for each in path.faults):
        return None
    line, task = hidden.line, path.judge.task
    outcomes = line.expr.levels if isinstance(line.expr, Step) else line.cell.labels
    trials = []
    for outcome in () if line.cell.is_set else dict.fromkeys(outcomes):
        if outcome != hidden.value:
            answers = task.sheet.answers | {line.id: Answer("", outcome)}
            own = task._replace(sheet=replace(task.sheet, answers=answers))
            trials.append(best_path(reference, reference.afresh(own)))
    best = min(trials, key=lambda trial: len(trial.faults), default=None)
    return best if best and len(best.faults) < len(path.faults) else None


def hidden_slip(path: Path, wrong: Sequence[Judgement], peers: Sequence[Judgement]) -> Text | None:
    """The unwritten operand for which some one value gives all the step's written `peers`."""
    if len(wrong) < 2 or any(each.written is None or each.expected.expr is None for each in wrong):
        return None
    for source in wrong[0].line.inputs:
        is_hidden = source.place == wrong[0].line.place and path.by_id[source.id].written is None
        if is_hidden and source.cell.kind.is_number:
            try:
                value = _solve(path, source, peers)
            except UndefinedError:
                continue
            if value is not None:
                return Text(
                    "these all follow from {name} ≈ {value}, so an unwritten value slipped",
                    name=Formula(source),
                    value=Shown(value),
                )
    return None


def _solve(path: Path, source: Line, peers: Sequence[Judgement]) -> Number | None:
    def result(peer: Judgement, value: Number) -> Number:
        found: Number = peer.line.expr.evaluate({**peer.expected.values, source.index: value})
        return found

    written = {peer: peer.written for peer in peers if isinstance(peer.written, Number)}
    slopes = {peer: result(peer, ONE) - result(peer, ZERO) for peer in written}
    steepest = max(slopes, key=lambda peer: abs(slopes[peer]), default=None)
    if steepest is None or not slopes[steepest]:
        return None
    value = (written[steepest] - result(steepest, ZERO)) / slopes[steepest]
    unit = path.judge.task.precision.unit
    fits = (abs(result(peer, value) - got) < MARGIN * unit(got) for peer, got in written.items())
    return value if all(fits) else None
