"""The keys that every model takes."""

import re
from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal, NamedTuple, TypeAlias, get_args

from pydantic import BeforeValidator, Field

from grader.engine.numbers import Number
from grader.engine.precision import Precision
from grader.errors import quoted, suggestion
from grader.models.fields import NonNegative, Positive, Section, requiring, sound, whole

Language: TypeAlias = Literal["en", "pl", "ru"]
LANGUAGES: tuple[Language, ...] = get_args(Language)

Translated = Annotated[
    dict[Language, str],
    BeforeValidator(lambda text: {"en": text} if isinstance(text, str) else text),
]
Letters = Annotated[
    str,
    requiring(
        lambda text: bool(re.fullmatch(r"[^\W\d_][^\W_]{0,11}['′]?(_[^\W_]{1,12})?", text)),
        "write a few letters, with an optional subscript, as in net or y_in",
    ),
]


class Flaw(NamedTuple):
    """Something wrong across keys. `path` leads to the value to blame."""

    path: tuple[str | int, ...]
    message: str


class Marking(Section):
    shares: dict[str, NonNegative] = Field(default_factory=dict)
    misconception: Annotated[
        NonNegative, requiring(lambda cost: cost <= 1, "write a part of the score, from 0 to 1")
    ] = Number(1, 4)


class Spec(Section):
    symbol_keys: ClassVar[tuple[str, ...]] = ()
    default_precision: ClassVar[Precision] = Precision(3)

    model: str
    title: Translated = Field(default_factory=dict)
    statement: Translated = Field(default_factory=dict)
    language: Language = "en"
    points: Positive | None = None
    decimals: Annotated[int, whole(0, 12)] | None = None
    significant: Annotated[int, whole(1, 12)] | None = None
    symbols: dict[str, Letters] = Field(default_factory=dict)
    ask: list[str] | None = None
    marking: Marking = Field(default_factory=Marking)

    @property
    def precision(self) -> Precision:
        if self.significant is not None:
            return Precision(self.significant, significant=True)
        return self.default_precision if self.decimals is None else Precision(self.decimals)

    def flaws(self) -> Iterator[Flaw]:
        """Checks across keys. Any value may be BROKEN, so each check asks `sound` first."""
        yield from self.either("decimals", "significant")
        for key in self.symbols if sound(self.symbols) else ():
            if key not in self.symbol_keys:
                remedy = suggestion(key, self.symbol_keys)
                yield Flaw(("symbols", key), f"there is no symbol {quoted(key)}; {remedy}")

    def either(self, first: str, second: str) -> Iterator[Flaw]:
        if {first, second} <= self.model_fields_set:
            yield Flaw((second,), f"it cannot be used together with '{first}'; keep one of the two")
