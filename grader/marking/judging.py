"""Judges one line after another against the student's own earlier work."""

from collections.abc import Callable, Sequence
from typing import Any

from grader.engine.answers import Answer
from grader.engine.decisions import YES, AnyOrder
from grader.engine.events import Line, Place, Sort
from grader.engine.expressions import Expr, Value
from grader.engine.forms import is_hidden
from grader.engine.freedom import formulas_in
from grader.engine.numbers import ZERO
from grader.marking.readings import Reading, Readings
from grader.marking.rounding import Tolerance
from grader.marking.task import Task
from grader.marking.verdicts import ACCEPTED, Judgement, Verdict

GivesUp = Callable[["Judge", Line], bool]
# These are settled by solving the exercise from the student's own choices.
_CHOSEN = (Sort.CHOICE, Sort.GOAL)


class GivenUpError(Exception):
    """A trial pass can no longer win."""


class Judge:
    """`gives_up` is asked after each fault. Under a wrong rule the key is not to be trusted."""

    def __init__(self, task: Task, gives_up: GivesUp | None, *, trusts_key: bool) -> None:
        self.task = task
        self.readings = Readings()
        self.tolerance = Tolerance(task)
        self.judgements: list[Judgement] = []
        self.wrong: list[Judgement] = []
        self.misfit = 0  # how badly this way of reading the sheet fits it
        self.last_fault = -1
        self.unsure_at: str | None = None  # wrong, unless rounding over unwritten steps did it
        self.ran_out_of_readings = False
        self.left_out: dict[Place, list[int]] = {}  # each step's missing updates, by index
        self._key = task.exercise.key.by_id
        self._gives_up = gives_up
        self._trusts_key = trusts_key

    def options(self, line: Line) -> list[Reading]:
        """What the line may be. Where the student's numbers give nothing, the key's value."""
        kind = line.cell.kind
        if (kind.is_number or kind.sort not in _CHOSEN) and (options := self._worked_out(line)):
            return options
        known = self._key.get(line.id)
        if known is None and kind.is_number and is_hidden(line.cell):
            self._fault(line, 2)  # the procedure may end here, so another branch may fit better
        return [Reading(line, known.result if known else ZERO, False)]

    def _worked_out(self, line: Line) -> list[Reading]:
        """By its own formula, or else by an equal one: ln(1 + eᶻ) has a value when p is 1.00."""
        readings, is_lost = self.readings, self.readings.undefined_at is not None
        if (options := readings.work_out(line)) or is_lost or line.also is None or line.ends_run:
            return options
        for formula in formulas_in(line.also):
            if options := readings.work_out(line.by_formula(formula)):
                readings.undefined_at = None
                break
        return options

    def after_rounding(self, options: Sequence[Reading]) -> list[Reading]:
        """A decision's further outcomes, from digits that the student did not write."""
        return [
            option.with_value(outcome)
            for option in options
            for outcome in self.tolerance.outcomes(option)
            if outcome != option.value
        ]

    def judge(self, line: Line, options: list[Reading], answer: Answer | None) -> None:
        asked, kind = self.task.exercise.asks(line.cell, line.id), line.cell.kind
        scored = asked and (line.id in self._key or not self.task.is_past_the_key(line))
        if answer is None and scored and kind.implied:
            answer = self._shown_unasked(line.replaces)
        if answer is None and self.task.copies_count_in and self.task.exercise.parts:
            answer = self._left_unchanged(line, options[0])
        written = answer.value if answer else None
        if not kind.is_number and kind.sort is Sort.GOAL:
            asked = scored = True
            answer, written = None, YES if self.task.sheet.answers else None
        judgement = Judgement(line, None, written, options[0], asked, scored)
        if written is None:
            readings = self._unwritten(judgement, options, unreadable=answer is not None)
        else:
            readings = self._written(judgement, options, written)
        self.judgements.append(judgement)
        self.readings.of.append(readings)

    def count_values_off_the_path(self) -> None:
        """At the end of a pass. Values that it never reached suggest another way at some fork."""
        answers, judgements = self.task.sheet.answers, self.judgements
        if unreached := len(answers) - sum([each.line.id in answers for each in judgements]):
            self.misfit += 2 * unreached - 1
            self._fault(judgements[-1].line, 1)
            self.last_fault += 1

    def _shown_unasked(self, old: Expr | None) -> Answer | None:
        """The latest value, if the sheet has it although it was not asked for there."""
        while type(old) is Line:
            last = self.judgements[old.index]
            if last.written is not None:
                return None if last.shown else Answer("", last.written)
            old = old.replaces if old.expr is old.replaces else None
        return None

    def _left_unchanged(self, line: Line, due: Reading) -> Answer | None:
        """The sheet lets unchanged values be left out, also where they are all of a part."""
        old = line.replaces
        # The final weights need no step of their own, if the work shows them.
        is_shown = type(old) is Line and line.cell.kind.implied and self._is_worked(old)
        is_worked = is_shown or self._is_worked(line)
        if old is None or due.expr is None or not is_worked or not self._counts_copies(line):
            return None
        return Answer("", due.value) if old.evaluate(due.values) == due.value else None

    def _is_worked(self, line: Line) -> bool:
        return line.place in self.task.sheet.places

    def _counts_copies(self, line: Line) -> bool:
        return self.task.exercise.skill_of(line.cell, line.id) in self.task.copies_count_in

    def _written(self, judgement: Judgement, options: list[Reading], value: Value) -> list[Reading]:
        line = judgement.line
        is_key = self._agrees_with_key(line, value)
        # A decision is judged against the student's own numbers, never against the key.
        trusted = is_key and self._trusts_key and line.cell.kind.sort is not Sort.DECISION
        plainly_right = trusted and len(options) == 1 and not options[0].tainted
        ways, fitting = options, options if plainly_right else self._fitting(options, value)
        if not fitting and line.also is not None and self._trusts_key and not line.ends_run:
            ways, fitting = self._by_other_formulas(line, line.also, value)
        if fitting:
            self.readings.learn(ways, fitting)
            tainted = not is_key and all(option.tainted for option in fitting)
            judgement.verdict = Verdict.FOLLOW_THROUGH if tainted else Verdict.CORRECT
            judgement.expected = fitting[0]
            self._note_copy(judgement, fitting)
            return [Reading(line, value, tainted, basis=fitting[0])]
        self._note_copy(judgement, options[:1])
        if trusted:
            judgement.verdict, judgement.only_equals_key = Verdict.CORRECT, True
            self._fault(line, 1)
            return [Reading(line, value, False, basis=options[0]), options[0]]
        judgement.verdict = Verdict.WRONG
        if type(line.expr) is AnyOrder:  # a row too many costs, or else one could list them all
            judgement.scored = judgement.asked
        self.wrong.append(judgement)
        if not self.tolerance.unsteady.isdisjoint(options):
            self.unsure_at = self.unsure_at or line.id
        self.ran_out_of_readings = self.readings.overflowed
        self._fault(line, 2)
        as_written = Reading(line, value, True, {line.index: True}, basis=options[0])
        return [as_written, options[0].assuming({line.index: False})]

    def _by_other_formulas(
        self, line: Line, also: Expr, written: Value
    ) -> tuple[list[Reading], list[Reading]]:
        """The options by the first other formula that fits, and those of them that fit."""
        for formula in formulas_in(also):
            ways = self.readings.work_out(line.by_formula(formula))
            if ways and (fitting := self._fitting(ways, written)):
                return ways, fitting
        return [], []

    def _agrees_with_key(self, line: Line, written: Any) -> bool:
        known = self._key.get(line.id)
        if known is None:
            return False
        right: Any = known.result
        if written == right:
            return True
        if line.cell.kind.is_number:
            return self.task.precision_at(line).close(written, right) and line.cell.kind.allows(
                written
            )
        if line.cell.kind.sort is Sort.EQUATION:
            return self.tolerance.is_multiple(line, written, [(entry, entry) for entry in right])
        return False

    def _fitting(self, options: list[Reading], written: Any) -> list[Reading]:
        line, tolerance = options[0].line, self.tolerance
        sort = line.cell.kind.sort
        if sort is Sort.EQUATION:
            return [option for option in options if tolerance.allows_equation(option, written)]
        if sort is not Sort.NUMBER:
            return [option for option in options if option.value == written] or [
                option for option in self.after_rounding(options) if option.value == written
            ]
        if not (kind := line.cell.kind).allows(written):
            # Only an earlier mistake or a wrong rule leads to such a value, and never rounding.
            misled = (each for each in options if each.tainted or not self._trusts_key)
            options = [each for each in misled if not kind.allows(each.value)]
        return [option for option in options if tolerance.accepts(option, written)]

    def _unwritten(
        self, judgement: Judgement, options: list[Reading], *, unreadable: bool
    ) -> Sequence[Reading]:
        line = judgement.line
        self._note_copy(judgement, options)
        if unreadable:
            judgement.verdict = Verdict.UNREADABLE
        elif judgement.scored and not judgement.copy:
            judgement.verdict = Verdict.MISSING
            if line.place in self.task.sheet.places:
                self._fault(line, 1)
            turns = self.task.exercise.form.turns_of(line.id)
            if turns and turns[0] in self.task.worked_turns:
                options = self._made_or_skipped(line, options)
        elif not judgement.asked and line.also is not None and options[0].tainted:
            # After a slip, P₂ = 1 − P₁ is another number than the formula of P₂ gives.
            others = formulas_in(line.also) if line.cell.kind.is_number else ()
            options += [way for f in others for way in self.readings.work_out(line.by_formula(f))]
        return self.readings.distinct(options)

    def _made_or_skipped(self, line: Line, options: list[Reading]) -> list[Reading]:
        """The updates that a step leaves out were all made, or none of them was."""
        old = line.replaces
        if old is None or options[0].expr is None:
            return options
        together = self.left_out.setdefault(line.place, [])
        together.append(line.index)
        made, skipped = ({together[0]: astray} for astray in (False, True))
        return [o.assuming({**o.assumes, **made}) for o in options] + [
            Reading(line, old.evaluate(o.values), True, {**o.assumes, **skipped}, old, o.operands)
            for o in options
        ]

    def _note_copy(self, judgement: Judgement, options: Sequence[Reading]) -> None:
        line, task = judgement.line, self.task
        if (old := line.replaces) is None or options[0].expr is None:
            return
        if task.copies_count_in and self._counts_copies(line):
            return
        close = task.precision.close
        unchanged = False
        for option in options:
            before = old.evaluate(option.values)
            judgement.kept_old = judgement.kept_old or before == judgement.written
            # A change that is lost in the rounding is no mistake, but shows no skill either.
            unchanged = unchanged or close(before, option.value)
        if judgement.written is not None:
            unchanged = unchanged or (judgement.kept_old and judgement.verdict in ACCEPTED)
        elif not unchanged and judgement.scored and judgement.line.place in self.task.sheet.places:
            unchanged = bool(self._fitting(list(options), old.evaluate(options[0].values)))
        judgement.copy = unchanged and (type(old) is not Line or self.judgements[old.index].shown)
        judgement.shown = judgement.asked or judgement.copy

    def _fault(self, line: Line, weight: int) -> None:
        self.misfit += weight
        self.last_fault = line.index
        if self._gives_up and self._gives_up(self, line):
            raise GivenUpError
