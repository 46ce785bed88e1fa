"""What a model declares. Solutions, sheets and marking need nothing else from it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.resources.abc import Traversable
from typing import Any, NamedTuple

from grader.engine.forms import Form
from grader.engine.prose import Statement, Text
from grader.engine.tape import Procedure
from grader.models.spec import Spec
from grader.models.variation import Variation


class Skill(NamedTuple):
    """A part of the score. A `core` skill is one that cannot be shown without calculating."""

    name: str
    title: Text
    share: int
    core: bool = False


@dataclass(frozen=True, eq=False)
class WrongRule:
    """A way to get the method wrong: the procedure with some of its fields replaced.

    Several rules may share a code, as versions of one misconception. Rules with the same `part`
    bend the same formula, so each of them can hide the other.
    """

    code: str
    part: str
    description: Text
    changes: Mapping[str, object]


def procedure_under(procedure: Any, changes: Mapping[str, object]) -> Procedure:
    """The procedure with a wrong rule's changes. One with a method `under` makes them itself."""
    under = getattr(procedure, "under", None)
    changed: Procedure = under(changes) if under else replace(procedure, **changes)
    return changed


@dataclass(frozen=True, eq=False)
class Model:
    """Each function takes the model's own kind of spec.

    `translations` is a folder with `pl.po` and `ru.po`, for a model from another package.
    """

    name: str
    title: Text
    spec: type[Spec]
    skills: Sequence[Skill]
    form: Callable[[Any], Form]
    procedure: Callable[[Any], Procedure]
    statement: Callable[[Any], Statement]
    wrong_rules: Callable[[Any], Sequence[WrongRule]]
    translations: Traversable | None = None
    variation: Variation | None = None
