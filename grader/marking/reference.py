"""The key, marked once for each exercise. Work that agrees with it needs no calculation."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from grader.engine.answers import Answer, Sheet
from grader.engine.events import Line, Sort
from grader.engine.expressions import Free, Given, Quotient, RealPower, is_inexact
from grader.engine.forms import last_turns
from grader.engine.freedom import FreeFactor
from grader.engine.numbers import Number
from grader.marking.following import Following
from grader.marking.judging import Judge
from grader.marking.readings import Reading
from grader.marking.routes import Routes
from grader.marking.task import Budget, Task
from grader.marking.verdicts import Judgement, Verdict
from grader.models.model import WrongRule
from grader.specs.exercise import Exercise

# Trials may cost this many plain passes, within bounds that suit the shortest and longest sheets.
TRIAL_PASSES = 60
LEAST_BUDGET = 60_000
MOST_BUDGET = 400_000


@dataclass(slots=True)
class Traced:
    """A wrong rule's lines by id, as far as they have been needed."""

    lines: dict[str, Line] = field(default_factory=dict)
    is_whole: bool = True


class Reference:
    def __init__(self, exercise: Exercise) -> None:
        events = exercise.key.events
        self.exercise = exercise
        self.lines = [event.line for event in events]
        places = {line.place for line in self.lines}
        self.turns = exercise.form.turns_in(exercise.key.by_id)
        self._lengths = last_turns(self.turns)
        self.steps = exercise.form.count_steps(places)
        self.asked = sum(event.asked for event in events)
        self.choices = [line.id for line in self.lines if isinstance(line.expr, Free)]
        self.factors = [line for line in self.lines if isinstance(line.expr, FreeFactor)]
        nodes = [node for line in self.lines for node in line.expr.nodes()]
        givens = {node.value for node in nodes if type(node) is Given}
        self.whole_numbers = all(
            value.denominator == 1
            for value in (*givens, *exercise.key.values)
            if isinstance(value, Number)
        ) and not any(type(node) in (Quotient, RealPower) or is_inexact(node) for node in nodes)
        self.long_givens = any(exercise.precision.round(value) != value for value in givens)
        one_pass = sum(1 + len(line.operands) for line in self.lines)
        self._budget = min(MOST_BUDGET, max(LEAST_BUDGET, TRIAL_PASSES * one_pass))
        self.copies_count_in: Collection[str | None] = ()
        self._mark_key()
        self.calculated = set(self.due)  # the skills that take more than copying
        if exercise.parts or not self.due:
            self.copies_count_in = {skill.name for skill in exercise.skills} - self.calculated
        if self.copies_count_in:
            self._mark_key()
        self.routes = Routes(exercise)
        self.under_rule: dict[WrongRule, Traced] = {}  # filled in as slips are diagnosed

    def task(self, sheet: Sheet) -> Task:
        return Task(
            self.exercise,
            sheet,
            self.exercise.precision,
            self.whole_numbers,
            self.long_givens,
            self._lengths,
            self.exercise.form.turns_in(sheet.answers),
            Budget(self._budget),
            self.copies_count_in,
        )

    def judgement_at(self, id: str) -> Judgement | None:
        """The key's own, if it has a line with this id."""
        event = self.exercise.key.by_id.get(id)
        return self.judgements[event.line.index] if event else None

    def has_value_of(self, judgement: Judgement) -> bool:
        """Whether the key has the same value there, but for rounding."""
        event = self.exercise.key.by_id.get(judgement.line.id)
        if event is None or event.line.cell.kind.sort is Sort.EQUATION:
            return event is not None and judgement.verdict is Verdict.CORRECT
        return self.exercise.precision.agrees(judgement.value, event.result)

    def afresh(self, task: Task) -> Task:
        """The task with a new budget. What it spends still counts for the sheet."""
        return task._replace(budget=Budget(self._budget, spent=task.budget.spent))

    def retrace(self, following: Following) -> bool:
        """Follow a sheet along the key's own lines. False if it branches off before their end."""
        judge, ways = following.judge, following.ways
        answers, readings, judgements = judge.task.sheet.answers, judge.readings, judge.judgements
        of, same_length = readings.of, judge.task.worked_turns == self.turns
        all_agree = True
        for line, right, left_out, known in self._rows:
            answer = answers.get(line.id)
            same = left_out if answer is None else right if answer.value == right.written else None
            if (
                same is not None
                and (not line.ends_run or (same_length and (all_agree or answer)))
                and (all_agree or self._operands_agree(line, of))
            ):
                judgements.append(same)
                of.append(known)
                ways.append(line.outcome)
                continue
            if line.outcome is None:
                following.take(line)
            elif following.branch(line) != line.outcome:
                return False
            first, *others = of[-1]
            if answer and not others and first.value == right.written:
                of[-1] = known
            else:
                all_agree = False
        return True

    def _operands_agree(self, line: Line, of: Sequence[Sequence[Reading]]) -> bool:
        known = self._readings
        for source in line.operands:  # noqa: SIM110 (a generator is slower, and this is hot)
            if of[source.index] is not known[source.index]:
                return False
        return True

    def _mark_key(self) -> None:
        events = self.exercise.key.events
        sheet = Sheet(
            answers={event.id: Answer("", event.result) for event in events},
            places={line.place for line in self.lines},
        )
        following = Following(Judge(self.task(sheet), None, trusts_key=True), {})
        for line in self.lines:
            following.take(line)
        self.following = following
        self.judgements: Sequence[Judgement] = following.judge.judgements
        self._readings = following.judge.readings.of
        left_out = map(self._left_out, self.judgements)
        self._rows = list(zip(self.lines, self.judgements, left_out, self._readings, strict=True))
        due = (each.line for each in self.judgements if each.scored and not each.copy)
        self.due = Counter(filter(None, (self.exercise.skill_of(n.cell, n.id) for n in due)))

    def _left_out(self, right: Judgement) -> Judgement | None:
        """The judgement where a right sheet need not write the value, and nothing hangs on it."""
        line = right.line
        if line.ends_run and right.asked:
            return right
        repeats = right.copy and line.expr is line.replaces
        if repeats or (not right.asked and line.cell.kind.sort is Sort.EQUATION):
            return replace(right, verdict=None, written=None)
        return None


@lru_cache(maxsize=32)
def reference_for(exercise: Exercise) -> Reference:
    return Reference(exercise)
