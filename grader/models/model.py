"""What a model declares. Solutions, sheets and marking need nothing else from it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, fields, is_dataclass, replace
from enum import Enum
from importlib.resources.abc import Traversable
from types import MethodType
from typing import Any, NamedTuple, cast

from grader.engine.events import Kind, Run
from grader.engine.expressions import KeyPath
from grader.engine.forms import Form
from grader.engine.precision import Precision
from grader.engine.prose import Statement, Text
from grader.engine.tape import Procedure
from grader.models.derivation import Skill as Skill, skills_of
from grader.models.derivation.defaults import default_form, default_statement
from grader.models.spec import Spec
from grader.models.variation import Variation


@dataclass(frozen=True, eq=False)
class WrongRule:
    """A way to get the method wrong: the procedure with some of its formulas replaced.

    `changes` has, for the name of a method, a function with the same parameters, `self` included.
    For the name of an attribute it has another value, such as another setting of the spec. Two
    rules can be combined if they change no name in common.

    Several rules may share a code, as versions of one misconception. Rules with the same `part`
    bend the same formula, so each of them can hide the other.

    A rule that nobody wrote down is `derived_for` the kinds of value whose formulas it changes.
    One that `needs_a_tie` shows only there, so `check` does not ask for numbers that reveal it.
    """

    code: str
    part: str
    description: Text
    changes: Mapping[Any, object]
    derived_for: frozenset[Kind] = frozenset()
    needs_a_tie: bool = False


class Caution(NamedTuple):
    """Something that a spec may say, but that its author probably did not mean."""

    code: str
    path: KeyPath
    text: Text


def procedure_under(procedure: Any, changes: Mapping[Any, Any]) -> Procedure:
    """A copy with a wrong rule's changes. A procedure with a method `under` makes them itself."""
    if hasattr(procedure, "under"):
        return cast(Procedure, procedure.under(changes))
    attributes = attributes_of(procedure)
    values = {name: new for name, new in changes.items() if name in attributes}
    changed: Procedure = _copy_with(procedure, values)
    for name in changes.keys() - values.keys():
        if not isinstance(getattr(procedure, name, None), MethodType):
            raise TypeError(f"a wrong rule changes {name}, but the procedure has no such method")
        # An attribute hides the method of its name. A frozen dataclass would refuse setattr.
        object.__setattr__(changed, name, MethodType(changes[name], changed))
    return changed


def attributes_of(procedure: Any) -> Mapping[str, object]:
    """What a procedure holds: its givens, its settings and its cells."""
    if is_dataclass(procedure):
        return {field.name: getattr(procedure, field.name) for field in fields(procedure)}
    return dict(vars(procedure))


def _copy_with(procedure: Any, values: Mapping[str, object]) -> Any:
    if is_dataclass(procedure) and not isinstance(procedure, type):
        return replace(procedure, **values)
    changed = copy(procedure)
    vars(changed).update(values)
    return changed


def _derived(spec: Any) -> Any:
    """Stands for a function that a model leaves out, until the model has put in its own."""
    raise NotImplementedError


class Area(Enum):
    """A part of a course, under which `grader list` and the manual show a model."""

    REGRESSION = "Regression"
    EVALUATION = "Evaluation"
    CLASSIFIERS = "Classifiers"
    UNSUPERVISED = "Unsupervised learning"
    NEURAL_NETWORKS = "Neural networks"
    DEEP_LEARNING = "Deep learning"
    AI = "Artificial intelligence"
    OTHER = "Your own"


@dataclass(frozen=True, eq=False, kw_only=True)
class Model:
    """Each function takes the model's own kind of spec.

    Without a `form`, a `statement` or `skills`, they are derived from the procedure.
    `translations` is a folder with `pl.po` and `ru.po`, for a model from another package.
    Where the skills and the variants depend on the spec, `fitted` makes that spec's own model, and
    completes the spec.
    Its `letters` then take the place of the spec's usual ones. `starter` is a commented spec that
    `grader new` writes instead of a bundled exercise.
    """

    name: str
    title: Text
    spec: type[Spec]
    procedure: Callable[[Any], Procedure]
    wrong_rules: Callable[[Any], Iterable[WrongRule]]
    skills: Sequence[Skill] = ()
    form: Callable[[Any], Form] = _derived
    statement: Callable[[Any], Statement] = _derived
    translations: Traversable | None = None
    variation: Variation | None = None
    fitted: Callable[["Model", Any], tuple["Model", Spec]] | None = None
    letters: Mapping[str, str] | None = None
    starter: Traversable | None = None
    # For a spec that names no precision: one that suits its solution better than the default.
    precision_for: Callable[[Run], Precision | None] | None = None
    cautions: Callable[[Any], Iterable[Caution]] = lambda spec: ()  # shown as warnings
    area: Area = Area.OTHER
    common_names: Sequence[str] = ()  # by which `grader list` finds it, such as "decision tree"
    captions: Sequence[str] = ()  # the comments in its formulas, which its catalogue translates
    # Whether terms that read alike, one for each sample, are printed as one sum with ∑.
    gathers_terms: bool = True

    def __post_init__(self) -> None:
        if self.form is _derived:
            object.__setattr__(self, "form", self._default_form)
        if self.statement is _derived:
            object.__setattr__(self, "statement", self._default_statement)
        if not self.skills and not self.fitted:
            object.__setattr__(self, "fitted", _with_derived_skills)

    @property
    def usual_letters(self) -> Mapping[str, str]:
        """By the keys that `symbols` takes."""
        return self.spec.usual_letters if self.letters is None else self.letters

    def _default_form(self, spec: Spec) -> Form:
        return default_form(self.procedure(spec), spec.first_index)

    def _default_statement(self, spec: Spec) -> Statement:
        return default_statement(self.procedure(spec), self.form(spec))


def _with_derived_skills(model: Model, spec: Spec) -> tuple[Model, Spec]:
    return replace(model, skills=skills_of(model.form(spec).cells)), spec
