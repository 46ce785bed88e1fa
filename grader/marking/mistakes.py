"""Groups a sheet's faults into mistakes, each with its cause if one can be shown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from grader.engine.events import Place
from grader.engine.expressions import Expr, Given
from grader.engine.numbers import Number
from grader.engine.prose import Text
from grader.marking.causes import SKIPPED, UNEXPLAINED, Cause
from grader.marking.givens import MISCOPIED, Miscopy
from grader.marking.hidden_slips import hidden_slip
from grader.marking.lapses import Lapses
from grader.marking.paths import Path
from grader.marking.reference import Reference
from grader.marking.slips import LEAST_GAP_FOR_A_TERM, WrongNumber
from grader.marking.verdicts import Judgement


@dataclass(frozen=True, slots=True, eq=False)
class Mistake:
    """`rivals` are other causes that explain the same values equally well."""

    kind: Literal["slip", "misconception"]
    code: str
    reason: Text | None
    faults: Sequence[Judgement]
    rivals: Sequence[Text] = ()

    @property
    def at(self) -> list[str]:
        return [fault.line.id for fault in self.faults]

    def __repr__(self) -> str:
        return f"Mistake({self.kind} {self.code} at {', '.join(self.at)})"


def slip(cause: Cause, faults: Sequence[Judgement], rivals: Sequence[Text] = ()) -> Mistake:
    return Mistake("slip", cause.code, cause.reason, faults, rivals)


class Slips:
    """Finds the slips behind the faults that no misconception explains."""

    def __init__(self, reference: Reference, path: Path, miscopies: Sequence[Miscopy]) -> None:
        self._reference = reference
        self._path = path
        self._miscopies = miscopies
        self._lapses = Lapses(reference, path)

    def behind(self, faults: Sequence[Judgement], *, seek_causes: bool) -> list[Mistake]:
        """Without `seek_causes`, as on a sheet of invented numbers, luck would supply them."""
        found: list[Mistake] = []
        groups: dict[tuple[Place, str], list[Judgement]] = {}
        for fault in faults:
            if seek_causes and (cause := self._miscopied_given(fault)):
                found.append(slip(cause, [fault]))
            else:
                groups.setdefault((fault.line.place, fault.line.cell.kind.name), []).append(fault)
        for group in groups.values():
            found += self._in_step(group, seek_causes)
        return _told_once(found)

    def _number(self, fault: Judgement) -> WrongNumber | None:
        usable = fault.line.cell.kind.is_number and fault.expected.expr is not None
        if usable and isinstance(fault.written, Number):
            return WrongNumber(self._path, fault, fault.written)
        return None

    def _miscopied_given(self, fault: Judgement) -> Cause | None:
        for given, copied, _, reason in self._miscopies:
            swaps: dict[Expr, Expr] = {
                node: Given(copied)
                for node in fault.line.expr.nodes()
                if type(node) is Given and (node.name, node.value) == (given.name, given.value)
            }
            if swaps and (number := self._number(fault)) and number.gives(swaps):
                return Cause(MISCOPIED, reason)
        return None

    def _in_step(self, group: Sequence[Judgement], seek_causes: bool) -> Iterator[Mistake]:
        skipped = [fault for fault in group if fault.is_skipped_update]
        peers = self._peers(group[0])
        nothing_updated = len(skipped) == len(group) and all(p.copy or p in group for p in peers)
        is_settled = nothing_updated or not seek_causes
        if not is_settled and (lapse := self._lapse(group, peers, skipped)):
            yield lapse
            return
        if not is_settled and (reason := hidden_slip(self._path, group, peers)):
            yield slip(Cause(UNEXPLAINED, reason), group)
            return
        if skipped:
            yield slip(SKIPPED, skipped)
        for fault in group:
            if fault not in skipped:
                number = self._number(fault) if seek_causes else None
                yield slip(number.cause() if number else Cause(UNEXPLAINED), [fault])

    def _peers(self, fault: Judgement) -> list[Judgement]:
        """The written values of the same kind in the same step."""
        line, judgements = fault.line, self._path.judge.judgements
        width = len(self._reference.exercise.form.cells)
        return [
            other
            for other in judgements[max(0, line.index - width) : line.index + width]
            if other.line.cell.kind is line.cell.kind
            and other.line.place == line.place
            and other.written is not None
        ]

    def _lapse(
        self, group: Sequence[Judgement], peers: Sequence[Judgement], skipped: Sequence[Judgement]
    ) -> Mistake | None:
        if any(fault.written is None for fault in group):
            return None
        several = len(group) > 1
        number = None if several else self._number(group[0])
        if (
            number
            and not skipped
            and (
                number.gap < LEAST_GAP_FOR_A_TERM or number.was_set_up_right or number.is_too_coarse
            )
        ):
            return None
        rules = self._lapses.rules_behind(
            [*group, *(p for p in peers if p not in group)], loosely=several
        )
        if not rules or (len(rules) > 1 and not several):
            return None
        rivals = [rule.description for rule in rules[1:]]
        return slip(Cause(rules[0].code, rules[0].description), group, rivals)


def _told_once(mistakes: Sequence[Mistake]) -> list[Mistake]:
    """One miscopied given is one mistake however often it shows."""
    gathered: dict[object, Mistake] = {}
    for mistake in mistakes:
        key = mistake.reason if mistake.code == MISCOPIED else mistake
        earlier = gathered[key].faults if key in gathered else []
        gathered[key] = replace(mistake, faults=[*earlier, *mistake.faults])
    return list(gathered.values())
