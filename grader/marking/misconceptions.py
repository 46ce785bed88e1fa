"""Misconceptions: wrong rules under which the whole sheet marks better."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from grader.engine.events import Line
from grader.engine.forms import Form
from grader.marking.judging import Judge
from grader.marking.paths import Path, best_path, explore, one_pass
from grader.marking.reference import Reference
from grader.marking.task import Task
from grader.marking.verdicts import ACCEPTED, Judgement
from grader.models.model import WrongRule

# Derived rules are many, so each is given up once it makes more than this many right values wrong.
MOST_NEW_FAULTS = 1


class Explanation(NamedTuple):
    """The sheet marked under wrong rules, and the faults of plain marking that they explain."""

    path: Path
    explained: Sequence[Judgement]

    @property
    def remaining(self) -> int:
        return len(self.path.faults)


class Search:
    """Tries each wrong rule, then the pairs that stand a chance. Hopeless trials end early."""

    def __init__(self, reference: Reference, plain: Path, task: Task) -> None:
        self._reference = reference
        self._task = task
        self._plain = plain
        self._faults = {fault.line.id for fault in plain.faults}
        self._faults_up_to: dict[str, int] = {}
        count = 0
        for judgement in plain.judgements:
            count += judgement.line.id in self._faults
            self._faults_up_to[judgement.line.id] = count
        # Unrelated slips may come first: a trial survives a step's worth of them.
        self._allowance = len(reference.exercise.form.scored.cells)
        self._promising: list[WrongRule] = []
        self._alone: dict[WrongRule, Path] = {}  # the whole sheet under one rule of a pair

    def best(self) -> Sequence[Explanation]:
        """The explanations that leave the fewest faults; several, if they do equally well."""
        rules = self._reference.exercise.wrong_rules
        best = _fewest_faults(list(self._explanations((rule,) for rule in rules)))
        if not best or best[0].remaining:
            # A rule that somebody wrote down is preferred, unless a derived one explains more.
            derived = self._derived_rules()
            limit = best[0].remaining if best else None
            singles = self._explanations(((rule,) for rule in derived), limit)
            best = _fewest_faults(list(singles)) or best
            rules = [*rules, *(rule for rule in derived if rule in self._promising)]
        if not best or self._recur(best[0].path.faults):
            limit = best[0].remaining if best else None
            pairs = self._explanations(self._pairs(rules), limit)
            best = _fewest_faults([p for p in pairs if self._needs_both(p)]) or best
        distinct = {tuple(rule.code for rule in each.path.rules): each for each in reversed(best)}
        return list(distinct.values())[::-1]

    def _derived_rules(self) -> list[WrongRule]:
        """Those whose formulas have faults in several steps, or give values that are not shown."""
        rules, faults = self._reference.exercise.derived_rules, self._plain.faults
        judgements = self._plain.judgements if rules else ()
        written = {each.line.cell.kind for each in judgements if each.written is not None}
        may_show = {
            kinds: not kinds <= written
            or self._recur([fault for fault in faults if fault.line.cell.kind in kinds])
            for kinds in {rule.derived_for for rule in rules}
        }
        return [rule for rule in rules if may_show[rule.derived_for]]

    def _recur(self, faults: Sequence[Judgement]) -> bool:
        return recur(faults, self._reference.exercise.form)

    def _share_of(self, rule: WrongRule, pair: Explanation) -> Sequence[Judgement]:
        """The faults that remain under the pair's other rule alone, and go with this one."""
        (other,) = (each for each in pair.path.rules if each is not rule)
        if other not in self._alone:
            self._alone[other] = best_path(self._reference, self._task, [other])
        remaining = {fault.line.id for fault in pair.path.faults}
        return [fault for fault in self._alone[other].faults if fault.line.id not in remaining]

    def faults_of(self, rule: WrongRule, explanation: Explanation) -> Sequence[Judgement]:
        """The faults of plain marking that this rule accounts for."""
        if len(explanation.path.rules) == 1:
            return explanation.explained
        share = {fault.line.id for fault in self._share_of(rule, explanation)}
        return [fault for fault in explanation.explained if fault.line.id in share]

    def _pairs(self, rules: Sequence[WrongRule]) -> list[tuple[WrongRule, WrongRule]]:
        return [
            (first, second)
            for first, second in combinations(rules, 2)
            if first.code != second.code
            and not first.changes.keys() & second.changes.keys()
            and (first.part == second.part or first in self._promising or second in self._promising)
        ]

    def _needs_both(self, pair: Explanation) -> bool:
        return all(
            self._recur(self._share_of(rule, pair)) and self.faults_of(rule, pair)
            for rule in pair.path.rules
        )

    def _explanations(
        self, candidates: Iterable[Sequence[WrongRule]], limit: int | None = None
    ) -> Iterator[Explanation]:
        limit = len(self._faults) if limit is None else limit
        for rules in candidates:
            path = self._trial(rules, limit)
            if path is None or len(path.faults) >= limit:
                continue
            explained = explained_by(path, self._plain)
            if self._recur(explained):
                limit = len(path.faults) + 1
                yield Explanation(path, explained)

    def _trial(self, rules: Sequence[WrongRule], limit: int) -> Path | None:
        shared = 0  # faults of plain marking that remain under these rules
        most_explained = 0
        is_derived = any(rule.derived_for for rule in rules)

        def gives_up(judge: Judge, line: Line) -> bool:
            nonlocal shared, most_explained
            shared += line.id in self._faults
            most_explained = max(most_explained, self._faults_up_to.get(line.id, 0) - shared)
            wrong = len(judge.wrong)
            if is_derived and wrong - shared > MOST_NEW_FAULTS + most_explained:
                return True
            # A wrong decision that was not acted on brings faults that exploring will remove.
            return (
                wrong >= limit + self._allowance * (limit > 1)
                or wrong >= self._allowance + 2 * most_explained
            )

        path = one_pass(self._reference, self._task, rules, gives_up=gives_up)
        explained = explained_by(path, self._plain) if path else []
        if len(rules) == 1 and (most_explained or explained):
            self._promising += rules
        if path and self._recur(explained):
            return explore(self._reference, path)
        return None


def explained_by(path: Path, plain: Path) -> list[Judgement]:
    """The faults of plain marking that are none on the other path."""
    return [
        fault
        for fault in plain.faults
        if (other := path.by_id.get(fault.line.id))
        and (other.verdict in ACCEPTED or other.verdict is None)
    ]


def recur(faults: Iterable[Judgement], form: Form) -> bool:
    """Whether they lie in several steps. In a form without steps, each value counts on its own."""
    return len({each.line.place if form.has_steps else each.line.id for each in faults}) > 1


def _fewest_faults(explanations: Sequence[Explanation]) -> list[Explanation]:
    """Among equals, rules that somebody wrote down come before derived ones."""

    def cost(each: Explanation) -> tuple[int, int]:
        return each.remaining, sum(bool(rule.derived_for) for rule in each.path.rules)

    least = min(map(cost, explanations), default=None)
    return [each for each in explanations if cost(each) == least]
