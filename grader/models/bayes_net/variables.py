"""One variable of a Bayes net: its values, its parents and its table of probabilities."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import Annotated, Any, TypeAlias

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from grader.engine.expressions import KeyPath
from grader.engine.numbers import ZERO, Number, spell
from grader.errors import Message, quoted
from grader.models.fields import Name, Probability, Salvaged, Section, listing, sound
from grader.models.spec import Flaw

MAX_VALUES = 10
MAX_PARENTS = 6
MAX_ROWS = 256
TRUTHS = ["T", "F"]
_TRUTH_WORDS = {
    **dict.fromkeys(("t", "true", "yes", "1", "+"), "T"),
    **dict.fromkeys(("f", "false", "no", "0", "-"), "F"),
}


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _with_complement(row: list[Number]) -> list[Number]:
    return [row[0], 1 - row[0]] if len(row) == 1 and sound(row[0]) else row


Row = Annotated[
    list[Annotated[Probability, Salvaged]],
    BeforeValidator(_as_list),
    AfterValidator(_with_complement),
]
# The probability of each value, for each combination of the parents' values.
Distributions: TypeAlias = Mapping[tuple[str, ...], Sequence[Number]]


class Variable(Section):
    name: Name
    values: Annotated[list[Name], listing(2, MAX_VALUES, Message("values"))] = TRUTHS
    """The values that it can take. For `T` and `F` you may also write true and false, yes and no,
    or 1 and 0."""
    parents: Annotated[list[Name], listing(0, MAX_PARENTS, Message("parents"))] = Field(
        default_factory=list
    )
    """The variables that it depends on."""
    p: Annotated[list[Annotated[Row, Salvaged]], BeforeValidator(_as_list)] | None = None
    """The probability of each value. Of two values, that of the first is enough. With parents, give
    a list with one such entry for each combination of their values, the last parent changing
    fastest."""
    p_given: dict[str, Annotated[Row, Salvaged]] | None = None
    """Instead of `p`, the same entries under the parents' values, as in `{T T: 0.9, T F: 0.2, …}`.
    If a value has a space, separate the values by commas."""

    @model_validator(mode="before")
    @classmethod
    def _one_row_without_parents(cls, data: Any) -> Any:
        p = data.get("p") if isinstance(data, dict) and not data.get("parents") else None
        is_flat = isinstance(p, list) and all(isinstance(entry, str) for entry in p)
        return data | {"p": [p]} if is_flat else data

    @property
    def is_a_truth(self) -> bool:
        return self.values == TRUTHS

    def value_meant(self, word: str) -> str | None:
        meant = _TRUTH_WORDS.get(word.casefold()) if self.is_a_truth else word
        return meant if meant in self.values else None

    def distributions(self, parents: Sequence["Variable"]) -> Distributions:
        combinations = list(product(*(parent.values for parent in parents)))
        if self.p_given is None:
            return dict(zip(combinations, self.p or (), strict=True))
        rows = {_combination(key, parents): row for key, row in self.p_given.items()}
        return {combination: rows[combination] for combination in combinations}

    def table_flaws(self, path: KeyPath, parents: Sequence["Variable"]) -> Iterator[Flaw]:
        count = prod(len(parent.values) for parent in parents)
        if (self.p is None) == (self.p_given is None):
            yield Flaw(path, Message("give its probabilities under one of 'p' and 'p_given'"))
        elif count > MAX_ROWS:
            yield Flaw(
                (*path, "parents"),
                Message(
                    "their values have {count} combinations, and the limit is {most}; use fewer",
                    count=count,
                    most=MAX_ROWS,
                ),
            )
        elif self.p_given is not None:
            yield from self._combination_flaws((*path, "p_given"), self.p_given, parents)
        elif len(self.p or ()) != count:
            yield Flaw(
                (*path, "p"),
                Message(
                    "it has {count} entries; "
                    "give {other}, one for each combination of the parents' values",
                    count=len(self.p or ()),
                    other=count,
                ),
            )
        for index, row in enumerate(self.p or ()):
            yield from self._row_flaws((*path, "p", index)[: None if parents else -1], row)
        for key, row in (self.p_given or {}).items():
            yield from self._row_flaws((*path, "p_given", key), row)

    def _combination_flaws(
        self, path: KeyPath, rows: Mapping[str, object], parents: Sequence["Variable"]
    ) -> Iterator[Flaw]:
        missing = dict.fromkeys(product(*(parent.values for parent in parents)))
        example = quoted(", ".join(next(iter(missing))))
        for key in rows:
            if (combination := _combination(key, parents)) not in missing:
                remedy = Message(
                    "write one value of each parent, as in {example}, and each row once",
                    example=example,
                )
                yield Flaw(
                    (*path, key),
                    Message(
                        "this is no new row; {remedy}",
                        remedy=remedy if parents else Message("use p"),
                    ),
                )
                return
            del missing[combination]
        if missing:
            yield Flaw(
                path,
                Message(
                    "the row {name} is missing; add it", name=quoted(", ".join(next(iter(missing))))
                ),
            )

    def _row_flaws(self, path: KeyPath, row: Sequence[Number]) -> Iterator[Flaw]:
        if len(row) != len(self.values):
            count = len(self.values)
            yield Flaw(
                path,
                Message(
                    "the variable has {count} values; give a probability for each", count=count
                ),
            )
        elif (found := sum(row, ZERO)) != 1:
            yield Flaw(
                path,
                Message(
                    "these probabilities add up to {number}; make them add up to 1",
                    number=spell(found),
                ),
            )


def _combination(key: str, parents: Sequence[Variable]) -> tuple[str, ...]:
    """The parents' values in a key of `p_given`. An unknown word gives an empty text."""
    words = [key] if len(parents) == 1 else re.split("," if "," in key else r"\s+", key.strip())
    if len(words) != len(parents):
        return ("",)
    pairs = zip(parents, words, strict=True)
    return tuple(parent.value_meant(word.strip()) or "" for parent, word in pairs)
