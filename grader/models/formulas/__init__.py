"""A bundled model whose algorithm is written as formulas, in the language of `custom`.

Its Python adds only what that language cannot say: the spec's keys with their checks, sentences
for the statement, and a picture.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, NamedTuple, NoReturn, TypeAlias

from grader.engine.pictures import Picture
from grader.engine.prose import Statement, Text
from grader.errors import Message
from grader.models.model import Model
from grader.models.spec import Flaw, Spec

# By name, the algorithm's values at one moment: a number, or lists of numbers.
Numbers: TypeAlias = Mapping[str, Any]


class FormulaSpec(Spec):
    """A key with numbers is a given of that name, and a key with words or a truth is a setting."""

    def flaws(self) -> Iterator[Flaw]:
        """Its letters are checked once its algorithm is known."""
        return self.either("decimals", "significant")

    def givens(self) -> Mapping[str, Any]:
        """By name, givens that are no key: numbers, or the path of a key under another name."""
        return {}

    def choices(self) -> Mapping[str, bool]:
        """Settings that are no key, such as whether some key was given."""
        return {}

    def position_labels(self) -> Mapping[str, Sequence[str]]:
        """For a name that argmin or argmax assigns, the word for each position."""
        return {}

    def optional_cells(self) -> Set[str]:
        """The names of the values that nothing needs. They earn nothing, and may be left out."""
        return frozenset()


class Key(NamedTuple):
    """In `givens`, a key of the spec that the formulas call by another name."""

    name: str


class Mistake(NamedTuple):
    """A wrong rule. The assignments in `instead` replace the algorithm's own to those names."""

    code: str
    description: Text
    instead: str


@dataclass(frozen=True, eq=False, kw_only=True)
class Formulas:
    """`statement` amends the derived statement. `picture` gets the spec, the values at the last
    picture and those now. It is drawn at the end, or with `draws_each_turn` after each turn of
    the outermost loop. `unprinted` has the names that no document shows, which are no letters
    of the model. `remedy` is for a spec in which some value cannot be worked out.
    `loop_title` heads the values of the outermost loop. In the arrays of `summing_to_one`, the
    last entry of a row may also be found as 1 less the others. In the `symmetric` matrices, an
    entry below the diagonal may also be copied from its mirror image.
    """

    algorithm: str
    mistakes: Sequence[Mistake]
    statement: Callable[[Any, Statement], Statement] = field(default=lambda _, derived: derived)
    picture: Callable[[Any, Numbers, Numbers], Picture | None] | None = None
    draws_each_turn: bool = False
    unprinted: Sequence[str] = ()
    remedy: str = Message("change the numbers")
    loop_title: Text | None = None
    summing_to_one: Sequence[str] = ()
    symmetric: Sequence[str] = ()

    @cached_property
    def names(self) -> set[str]:
        return set(re.findall(r"\w+", re.sub("#.*", "", self.algorithm)))

    @property
    def captions(self) -> list[str]:
        return list(dict.fromkeys(re.findall(r"# *(.*\S)", self.algorithm)))


def formula_model(formulas: Formulas, **declared: Any) -> Model:
    """`declared` is what any Model has: its name, title, spec, area, variation and so on."""
    return Model(
        procedure=_unfitted,
        wrong_rules=_unfitted,
        fitted=partial(_fitted, formulas),
        captions=formulas.captions,
        gathers_terms=False,
        **declared,
    )


def _fitted(formulas: Formulas, model: Model, spec: FormulaSpec) -> tuple[Model, Spec]:
    from grader.models.formulas.fitting import fitted  # it brings numpy, which `list` can spare

    return fitted(formulas, model, spec), spec


def _unfitted(_: Any) -> NoReturn:
    raise TypeError("this model must first be fitted to a spec")
