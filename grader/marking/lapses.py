"""A wrong rule that shows in one step only."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from grader.engine.events import Line, Place
from grader.engine.expressions import Value
from grader.engine.numbers import UndefinedError
from grader.engine.tape import Tape
from grader.marking.paths import Path
from grader.marking.readings import Reading
from grader.marking.reference import Reference
from grader.marking.verdicts import Judgement
from grader.models.model import WrongRule


class _OffPathError(Exception):
    pass


class _Collector:
    """Gathers a procedure's lines along given branches, working nothing out."""

    def __init__(self, ways: Mapping[str, Value | None]) -> None:
        self.lines: dict[str, Line] = {}
        self._ways = ways
        self._rounds = {id.partition(".")[0] for id in ways}

    def take(self, line: Line) -> None:
        if line.id not in self._ways:
            raise _OffPathError
        self.lines[line.id] = line

    def branch(self, line: Line) -> Value:
        self.take(line)
        way = self._ways[line.id]
        assert way is not None
        return way

    def goes_beyond(self, place: Place) -> bool:
        return str(place[0]) in self._rounds


class Lapses:
    """Works single lines out under a wrong rule, from the student's own operands."""

    def __init__(self, reference: Reference, path: Path) -> None:
        self._reference = reference
        self._path = path
        self._own_lines: dict[WrongRule, dict[str, Line]] = {}
        ways = zip(reference.lines, path.following.ways, strict=False)
        self._left_key_at = next(
            (line.index for line, way in ways if way != line.outcome), len(reference.lines) - 1
        )

    def rules_behind(self, step: Sequence[Judgement], *, loosely: bool) -> list[WrongRule]:
        """One rule for each code that gives all these written values."""
        found: dict[str, WrongRule] = {}
        for rule in self._reference.exercise.wrong_rules:
            if rule.code not in found and all(self._gives(rule, each, loosely) for each in step):
                found[rule.code] = rule
        return list(found.values())

    def _gives(self, rule: WrongRule, judgement: Judgement, loosely: bool) -> bool:
        line = self._lines(rule, judgement.line.index).get(judgement.line.id)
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

    def _lines(self, rule: WrongRule, index: int) -> Mapping[str, Line]:
        """Up to a student's first turn off the key, every sheet has the same lines."""
        on_key = index <= self._left_key_at
        known = self._reference.under_rule if on_key else self._own_lines
        if len(known.get(rule, ())) <= index:
            # Twice as far as is needed now, so that a long sheet is not retraced for every fault.
            end = 2 * index + 1
            if on_key:
                ways = {line.id: line.outcome for line in self._reference.lines[:end]}
            else:
                own = zip(
                    self._path.judge.judgements[:end], self._path.following.ways, strict=False
                )
                ways = {judgement.line.id: way for judgement, way in own}
            collector = _Collector(ways)
            with suppress(_OffPathError):
                self._reference.exercise.under([rule]).run(Tape(collector))
            known[rule] = collector.lines
        return known[rule]
