"""A wrong rule that shows in one step only."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from grader.engine.events import Line, Place
from grader.engine.expressions import Value
from grader.engine.numbers import UndefinedError
from grader.engine.tape import Tape
from grader.marking.paths import Path
from grader.marking.readings import Reading
from grader.marking.reference import Reference, Traced
from grader.marking.verdicts import Judgement
from grader.models.model import WrongRule


class _EndError(Exception):
    pass


class _Collector:
    """Gathers a procedure's lines along given branches, working nothing out."""

    def __init__(self, ways: Mapping[str, Value | None], wanted: str, least: int) -> None:
        self.traced = Traced()
        self._ways, self._wanted, self._least = ways, wanted, least
        self._ids = list(ways)

    def take(self, line: Line) -> None:
        lines = self.traced.lines
        if line.index >= len(self._ids) or line.id != self._ids[line.index]:
            raise _EndError
        lines[line.id] = line
        if len(lines) >= self._least and self._wanted in lines:
            self.traced.is_whole = False
            raise _EndError

    def branch(self, line: Line) -> Value:
        self.take(line)
        if (way := self._ways[line.id]) is None:
            raise _EndError
        return way

    def goes_beyond(self, place: Place) -> bool:
        return any(id.startswith(f"{place[0]}.") for id in self._ways)


class Lapses:
    """Works single lines out under a wrong rule, from the student's own operands."""

    def __init__(self, reference: Reference, path: Path) -> None:
        self._reference = reference
        self._path = path
        self._own_lines: dict[WrongRule, Traced] = {}
        ways = zip(reference.lines, path.following.ways, strict=False)
        self._left_key_at = next(
            (line.index for line, way in ways if way != line.outcome), len(reference.lines) - 1
        )

    def rules_behind(self, step: Sequence[Judgement], *, loosely: bool) -> list[WrongRule]:
        """One rule for each code that gives all these written values."""
        found: dict[str, WrongRule] = {}
        exercise, kind = self._reference.exercise, step[0].line.cell.kind
        # A lone value is explained from its own formula, which takes no second run.
        derived = (r for r in exercise.derived_rules if loosely and r.derived_for == {kind})
        for rules in (exercise.wrong_rules, derived):
            for rule in () if found else rules:
                if rule.code not in found and all(self._gives(rule, j, loosely) for j in step):
                    found[rule.code] = rule
        return list(found.values())

    def _gives(self, rule: WrongRule, judgement: Judgement, loosely: bool) -> bool:
        line = self._line_under(rule, judgement.line)
        if line is None:
            return False
        try:
            option = self._work_out(line, judgement)
        except UndefinedError:
            return False
        written: Any = judgement.written
        judge = self._path.judge
        if not line.cell.kind.is_number or written == option.value:
            return bool(written == option.value)
        if loosely:
            return judge.tolerance.accepts(option, written)
        return written in judge.task.precision.short_forms(option.value)

    def _work_out(self, line: Line, judgement: Judgement) -> Reading:
        used = {operand.line.id: operand for operand in judgement.expected.operands}
        operands = []
        for source in line.inputs:
            own = self._path.by_id[source.id]
            if own.written is None and source.place == line.place:
                operands.append(self._work_out(source, own))
            else:
                operands.append(
                    used.get(source.id) or self._path.judge.readings.of[own.line.index][0]
                )
        values = {operand.line.index: operand.value for operand in operands}
        return Reading(line, line.expr.evaluate(values), False, expr=line.expr, operands=operands)

    def _line_under(self, rule: WrongRule, own: Line) -> Line | None:
        """Up to a student's first turn off the key, every sheet has the same lines."""
        on_key = own.index <= self._left_key_at
        known = self._reference.under_rule if on_key else self._own_lines
        traced = known.get(rule) or Traced(is_whole=False)
        if not (traced.is_whole or own.id in traced.lines):
            # Twice as far as before, so that a long sheet is not retraced for every fault.
            ways = self._keys_ways if on_key else self._own_ways
            collector = _Collector(ways, own.id, least=2 * len(traced.lines))
            with suppress(_EndError):
                self._reference.exercise.under([rule]).run(Tape(collector))
            traced = known[rule] = collector.traced
        return traced.lines.get(own.id)

    @cached_property
    def _keys_ways(self) -> Mapping[str, Value | None]:
        return {line.id: line.outcome for line in self._reference.lines}

    @cached_property
    def _own_ways(self) -> Mapping[str, Value | None]:
        own = zip(self._path.judge.judgements, self._path.following.ways, strict=False)
        return {judgement.line.id: way for judgement, way in own}
