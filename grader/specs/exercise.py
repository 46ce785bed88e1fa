"""An exercise: a checked spec with its model, its form and its key."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from grader.engine.events import Cell, Event, Line, Run, Sort
from grader.engine.expressions import KeyPath, Value
from grader.engine.forms import Form
from grader.engine.numbers import ZERO, Number
from grader.engine.precision import Precision
from grader.engine.solving import UnsolvableError, solve
from grader.engine.tape import Procedure
from grader.models.model import Model, Skill, WrongRule, procedure_under
from grader.models.spec import Spec
from grader.specs.parts import Part, parts_of
from grader.specs.selections import Selection


@dataclass(frozen=True, eq=False)
class Exercise:
    """`chosen` holds the givens that one student picked, where the spec lets them."""

    model: Model
    spec: Spec
    source: str
    student: str | None = None
    chosen: Mapping[str, Value] | None = None
    name: str | None = None  # the student's
    group: str | None = None
    code: str | None = None  # of the variant
    example: "Exercise | None" = None  # that the variant was drawn from

    def __repr__(self) -> str:
        return f"Exercise({self.model.name}, {self.source!r})"

    @cached_property
    def form(self) -> Form:
        return self.model.form(self.spec)

    @cached_property
    def procedure(self) -> Procedure:
        return self.model.procedure(self.spec)

    @cached_property
    def wrong_rules(self) -> Sequence[WrongRule]:
        """Those that the model or the author wrote down."""
        return [rule for rule in self._all_wrong_rules if not rule.derived_for]

    @cached_property
    def derived_rules(self) -> Sequence[WrongRule]:
        return [rule for rule in self._all_wrong_rules if rule.derived_for]

    @cached_property
    def _all_wrong_rules(self) -> Sequence[WrongRule]:
        return list(self.model.wrong_rules(self.spec))

    @cached_property
    def precision(self) -> Precision:
        is_left_open = self.spec.decimals is None and self.spec.significant is None
        if is_left_open and self.model.precision_for:
            return self.model.precision_for((self.example or self).key) or self.spec.precision
        return self.spec.precision

    @cached_property
    def key(self) -> Run:
        return solve(self.procedure, self.asks_line, self.chosen)

    def language_or(self, other: str | None) -> str:
        return self.spec.language_or(other)

    def labelled(self, **labels: Any) -> "Exercise":
        """With another student, code or the like, and so with the same key."""
        copy, origin = replace(self, **labels), self.unlabelled
        shared = {"_origin": origin, "key": origin.key, "form": origin.form}
        vars(copy).update(vars(origin) | shared | vars(copy))
        return copy

    @property
    def unlabelled(self) -> "Exercise":
        """The one exercise behind all its labelled copies, by which to keep what they share."""
        origin: Exercise = vars(self).get("_origin", self)
        return origin

    def with_values(self, changes: Mapping[KeyPath, object], most_events: int) -> "Exercise | None":
        """Solved with these values of the spec; None if they make no exercise, or a longer one."""
        spec = self.spec.with_values(changes)
        if next(spec.flaws(), None):
            return None
        changed = replace(self, spec=spec)
        try:
            key = solve(changed.procedure, changed.asks_line, changed.chosen, most_events)
        except UnsolvableError:
            return None
        vars(changed)["key"] = key
        return changed

    @cached_property
    def parts(self) -> Sequence[Part]:
        return parts_of(self.spec, self.form)

    @cached_property
    def skills(self) -> Sequence[Skill]:
        """What the score is split by: the parts, or else the model's skills."""
        return [part.skill for part in self.parts] or self.model.skills

    @cached_property
    def shares(self) -> Mapping[str, Number]:
        """Each skill's share. If the spec's own add up to a whole, the others get none."""
        if self.parts:
            return {part.skill.name: part.points for part in self.parts}
        stated = self.spec.marking.shares
        complete = sum(stated.values()) in (1, 100)
        return {
            skill.name: stated.get(skill.name, ZERO if complete else Number(skill.share))
            for skill in self.model.skills
        }

    def skill_of(self, cell: Cell, id: str) -> str | None:
        """The name of the skill, or of the first part, in which this value earns its credit."""
        if not self.parts or cell.kind.skill is None:
            return cell.kind.skill
        if cell.kind.sort is Sort.GOAL:  # it is never written, and what all the work is for
            return self.parts[-1].skill.name
        return next((part.skill.name for part in self.parts if part.holds(cell, id)), None)

    @cached_property
    def selection(self) -> Selection | None:
        """What the spec's own `ask` names."""
        return None if self.spec.ask is None else Selection(self.spec.ask, self.form)

    def asks(self, cell: Cell, id: str) -> bool:
        if self.parts and cell.kind.skill and cell.kind.sort is not Sort.GOAL:
            return self.skill_of(cell, id) is not None
        if self.selection is None or cell.kind.skill is None:
            return cell.kind.asked
        return self.selection.holds(cell, id)

    def asks_line(self, line: Line) -> bool:
        return self.asks(line.cell, line.id)

    def under(self, rules: Sequence[WrongRule]) -> Procedure:
        """The procedure as a student with these wrong rules runs it."""
        changes = {field: value for rule in rules for field, value in rule.changes.items()}
        return procedure_under(self.procedure, changes) if changes else self.procedure


@dataclass(frozen=True)
class Trace:
    """An exercise, solved."""

    exercise: Exercise

    @property
    def events(self) -> Sequence[Event]:
        return self.exercise.key.events

    @property
    def converged(self) -> bool:
        """False if the run reached its limit of rounds before its stop rule was met."""
        return not self.exercise.key.stopped_at_limit
