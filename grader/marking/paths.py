"""Finds the path that a student took, by trying the other way at each fork before a fault."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from grader.engine.expressions import Value
from grader.engine.tape import Tape
from grader.marking.following import Following, Fork
from grader.marking.judging import GivenUpError, GivesUp, Judge
from grader.marking.reference import Reference
from grader.marking.task import Task
from grader.marking.verdicts import Judgement, Verdict
from grader.models.model import WrongRule

_OFF_THE_KEY = (Verdict.FOLLOW_THROUGH, Verdict.WRONG)


@dataclass(eq=False)
class Path:
    """A sheet, marked. `judgements` also has the steps that it owes after breaking off."""

    following: Following
    judgements: Sequence[Judgement]
    rules: Sequence[WrongRule] = ()
    judge: Judge = field(init=False)

    def __post_init__(self) -> None:
        self.judge = self.following.judge

    @cached_property
    def by_id(self) -> Mapping[str, Judgement]:
        return {judgement.line.id: judgement for judgement in self.judgements}

    def was_carried(self, judgement: Judgement) -> bool:
        """Whether later work evidently went on from this fault."""
        index = judgement.line.index
        if judgement.verdict is Verdict.MISSING:
            index = self.judge.left_out[judgement.line.place][0]
        return index in self.judge.readings.carried

    @cached_property
    def faults(self) -> Sequence[Judgement]:
        """The wrong values, and the missing updates that evidently were not made."""
        judge = self.judge
        skipped = [
            judge.judgements[index]
            for together in judge.left_out.values()
            if self._was_skipped(together) or self._is_only_gap(together)
            for index in together
        ]
        return sorted([*judge.wrong, *skipped], key=lambda fault: fault.line.index)

    def _was_skipped(self, left_out: Sequence[int]) -> bool:
        """Whether the work goes on from the old values. Work that agrees with the key does not."""
        judge = self.judge
        later = judge.judgements[left_out[0] :]
        return left_out[0] in judge.readings.carried and (
            bool(self.rules) or any(each.verdict in _OFF_THE_KEY for each in later)
        )

    def _is_only_gap(self, left_out: Sequence[int]) -> bool:
        """Whether a finished sheet lacks one step's whole update, with no sign that it was made."""
        judge = self.judge
        first = judge.judgements[left_out[0]].line
        return (
            first.index not in judge.readings.evident
            and first.place in judge.task.sheet.places
            and all(
                each.line.index in left_out
                for each in self.judgements
                if each.verdict is Verdict.MISSING
                or (
                    each.line.place == first.place
                    and each.line.cell.kind is first.cell.kind
                    and not each.copy
                )
            )
        )

    @property
    def is_mostly_wrong(self) -> bool:
        wrong = len(self.judge.wrong)
        return wrong >= 8 and 5 * wrong >= 2 * len(self.judge.task.sheet.answers)


def one_pass(
    reference: Reference,
    task: Task,
    rules: Sequence[WrongRule] = (),
    forced: Mapping[str, Value] | None = None,
    gives_up: GivesUp | None = None,
) -> Path | None:
    """Mark the sheet once, taking the likeliest way at each fork.

    With `gives_up` it is a trial, and None if it gave up or the sheet's budget is spent.
    """
    if gives_up and task.budget.left <= 0:
        task.budget.ran_out = True
        return None
    following = Following(Judge(task, gives_up, trusts_key=not rules), forced or {})
    on_key = (
        not rules and task.precision is reference.exercise.precision and not task.own_precisions
    )
    try:
        if not task.worked_turns <= reference.turns:  # the sheet itself then adds rounds
            task.exercise.under(rules).run(Tape(following))
        elif not (on_key and reference.retrace(following)):
            reference.routes.follow(following, rules)
        if following.forks:
            following.judge.count_values_off_the_path()
    except GivenUpError:
        return None
    finally:
        effort = following.judge.readings.effort + len(following.ways)
        task.budget.left -= effort
        task.budget.spent.append(effort)
    return Path(following, following.judge.judgements, rules)


def best_path(reference: Reference, task: Task, rules: Sequence[WrongRule] = ()) -> Path:
    first = one_pass(reference, task, rules)
    assert first is not None
    return explore(reference, first)


def explore(reference: Reference, path: Path) -> Path:
    """Settle the forks in order, each in favour of the way that fits the sheet best."""
    settled = -1
    budget = path.judge.task.budget
    while not (path.is_mostly_wrong or budget.ran_out) and (fork := _next_fork(path, settled)):
        settled = fork.line.index
        for way in fork.others:
            path = _better_path(reference, path, fork, way) or path
    return path


def _next_fork(path: Path, settled: int) -> Fork | None:
    forks, last_fault = path.following.forks, path.judge.last_fault
    return next((fork for fork in forks if settled < fork.line.index < last_fault), None)


def _better_path(reference: Reference, path: Path, fork: Fork, way: Value) -> Path | None:
    to_beat = path.judge.misfit
    trial = one_pass(
        reference,
        path.judge.task,
        path.rules,
        {**path.following.forced, fork.line.id: way},
        lambda judge, line: judge.misfit >= to_beat,
    )
    if trial is None or not fork.breaks_off:
        return trial
    # The result may rest on unfinished work, but the steps that were not worked are still owed.
    owed = [later for later in path.judgements if later.line.id not in trial.by_id]
    cut = fork.line.index + 1
    if trial.judgements[cut - 1].verdict is not Verdict.WRONG and not any(
        later.verdict is Verdict.MISSING for later in owed
    ):
        return None
    judgements = [*trial.judgements[:cut], *owed, *trial.judgements[cut:]]
    return Path(trial.following, judgements, path.rules)
