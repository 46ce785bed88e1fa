"""The keys that every model takes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, ClassVar, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from grader.engine.expressions import KeyPath
from grader.engine.images import Figure
from grader.engine.numbers import Number
from grader.engine.precision import Precision
from grader.errors import Message, Problem, not_with, quoted, suggestion
from grader.formats import LANGUAGES, Language
from grader.models.fields import (
    NonNegative,
    Positive,
    Section,
    Vector,
    intact,
    listing,
    requiring,
    sound,
    whole,
)
from grader.models.look import Look

MAX_PARTS = 10
# The accents are a hat, a tilde and a bar, as in x̄, for which Unicode has no single character.
_LETTERS = re.compile(r"[^\W\d_][\u0302-\u0304]?[^\W_]{0,11}['′*]?(_[^\W_]{1,12})?")


class OwnText(str):
    """Markdown with formulas, images and quoted givens. The loader finds each, and fills it in."""

    figures: Mapping[str, Figure] = {}  # by the name of the file
    warnings: Sequence[Problem] = ()


Translated = Annotated[
    dict[Language, str],
    BeforeValidator(lambda text: {"en": text} if isinstance(text, str) else text),
]
AuthorsText = Annotated[
    Translated, AfterValidator(lambda texts: {lang: OwnText(t) for lang, t in texts.items()})
]
Letters = Annotated[
    str,
    requiring(
        lambda text: bool(_LETTERS.fullmatch(text)),
        Message("write a few letters, with an optional subscript, as in net or y_in"),
    ),
]
Seed = Annotated[str, requiring(lambda seed: bool(seed.strip()), Message("write any secret text"))]
# The rules by which variants are drawn. Sheets that are out keep theirs, so the default stays 1.
LATEST_DRAWING = 2
Drawing = Annotated[int, whole(1, LATEST_DRAWING)]


class Flaw(NamedTuple):
    """Something wrong across keys. `path` leads to the value to blame."""

    path: KeyPath
    message: str


class Marking(Section):
    shares: dict[str, NonNegative] = Field(default_factory=dict)
    """Each skill's share of the score. A skill that is not named keeps the model's share, unless
    the named ones add up to 100 or to 1."""
    misconception: Annotated[
        NonNegative,
        requiring(lambda cost: cost <= 1, Message("write a part of the score, from 0 to 1")),
    ] = Number(1, 4)
    """The part of the score that a wrong rule costs."""
    accept_working: bool = False
    """Whether `2+(-1)*3` without its result, or a spreadsheet formula, is an answer."""


class Variants(Section):
    """`ranges` has the least and the greatest number for a key of the spec, such as `x`."""

    seed: Seed
    ranges: dict[str, Annotated[Vector, listing(2, 2, Message("numbers"))]] = Field(
        default_factory=dict
    )
    keep: list[str] = Field(default_factory=list)
    drawing: Drawing = 1


class PartSpec(Section):
    text: AuthorsText
    """The part's own words, written like the statement."""
    ask: (
        Annotated[list[str], requiring(bool, Message("the list is empty; name a value"))] | None
    ) = None
    """Its values, named as in the spec's `ask`. A value that an earlier part has stays there. By
    default it is all that is left."""
    points: Positive
    """What the part is worth."""


class Spec(Section):
    usual_letters: ClassVar[Mapping[str, str]] = {}  # by the keys that `symbols` takes

    model: str
    title: Translated = Field(default_factory=dict)
    """A text, or one for each language, as in `{en: ..., pl: ...}`. By default it is the model's
    title."""
    statement: AuthorsText = Field(default_factory=dict)
    """The task in your own words, in Markdown, with formulas, images and quoted givens. Like the
    title, it may have a text for each language. HTML in it stays text."""
    instruction: AuthorsText = Field(default_factory=dict)
    """Your own words in place of the model's task, written like the statement."""
    closed_book: bool = False
    """Whether the sheet leaves out the formulas and the procedure. It keeps what makes the answer
    unique, such as rates, ties and precision."""
    answer_tables: bool = True
    """Whether a printed sheet has tables for the answers. Without them it has only the question."""
    language: Language = "en"
    """The language of the documents. It also decides how `16,000` is read."""
    points: Positive | None = None
    """What the exercise is worth. Without it, feedback shows a score out of 100."""
    decimals: Annotated[int, whole(0, 12)] | None = None
    """How many decimals are asked for, from 0 to 12. The default is 3, and for probabilities
    `significant: 3`."""
    significant: Annotated[int, whole(1, 12)] | None = None
    """How many significant digits are asked for, instead of `decimals`. It is from 1 to 12."""
    first_index: Annotated[int, whole(0, 1)] = 1
    """Whether samples and steps are counted from 0 or from 1. This is for documents and tables. Ids
    always count from 1."""
    symbols: dict[str, Letters] = Field(default_factory=dict)
    """Your course's own letters. The model's page has their names. `y_in` has a subscript. Ids do
    not change."""
    ask: list[str] | None = None
    """The values that must be written. Give ids, such as `2.3.w1`, or names, each of which holds at
    every place: `w1`, the whole vector `w`, or `delta` for all of `delta1_1`, `delta2_1`, … A
    place, such as `2` or `final`, stands for its usual values, and `2.w` for the weights in it. By
    default it is all but those that the model's page says are not asked."""
    parts: Annotated[list[PartSpec], listing(2, MAX_PARTS, Message("parts"))] = Field(
        default_factory=list
    )
    """The parts (a), (b), (c) of the question, instead of `ask` and `marking.shares`. Their points
    add up to the exercise's."""
    marking: Marking = Field(default_factory=Marking)
    """How the score is made up."""
    variants: Variants | None = None
    """Other numbers for each student. Without it, all students get the spec's own."""
    look: Look = Field(default_factory=Look)
    """The paper, a header, a logo and templates. The default paper is A4."""

    @model_validator(mode="after")
    def _with_the_parts_points(self) -> Self:
        if not self.parts or self.points is not None or not intact(self.parts):
            return self
        return self.with_value(("points",), sum(part.points for part in self.parts))

    @property
    def asked(self) -> list[str] | None:
        """All that `ask` or the parts name. None if the usual values are asked, or may be."""
        if self.parts and all(part.ask for part in self.parts):
            return [entry for part in self.parts for entry in part.ask or ()]
        return self.ask

    @property
    def default_precision(self) -> Precision:
        return Precision(3)

    @property
    def precision(self) -> Precision:
        if self.significant is not None:
            return Precision(self.significant, significant=True)
        return self.default_precision if self.decimals is None else Precision(self.decimals)

    @property
    def letters(self) -> Mapping[str, str]:
        """The letters that differ from the usual ones."""
        return self.symbols

    def translated(self, words: str, language: str) -> str | None:
        """A caption in this language, if the spec itself and not a catalogue translates it."""
        return None

    def language_or(self, other: str | None) -> str:
        if other is not None and other not in LANGUAGES:
            raise ValueError(f"unknown language {other!r}; use one of: {', '.join(LANGUAGES)}")
        return other or self.language

    def flaws(self) -> Iterator[Flaw]:
        """Checks across keys. Any value may be BROKEN, so each check asks `sound` first."""
        yield from self.either("decimals", "significant")
        yield from self.either("parts", "ask")
        if self.parts and intact(self.marking) and self.marking.shares:
            yield Flaw(
                ("marking", "shares"), Message("the parts' points are the shares; remove this key")
            )
        if sound(self.symbols):
            yield from symbol_flaws(self.symbols, self.usual_letters, self.letters)

    def either(self, first: str, second: str) -> Iterator[Flaw]:
        if {first, second} <= self.model_fields_set:
            yield Flaw(
                (second,),
                not_with(first),
            )


def symbol_flaws(
    symbols: Mapping[str, str], usual: Mapping[str, str], changed: Mapping[str, str]
) -> Iterator[Flaw]:
    """Each of a spec's `symbols` must be known, and get a letter that no other has."""
    in_use = {**usual, **changed}
    for key, letter in symbols.items():
        if key not in usual:
            remedy = suggestion(key, usual)
            yield Flaw(
                ("symbols", key),
                Message("there is no symbol {name}; {remedy}", name=quoted(key), remedy=remedy),
            )
        elif other := next((k for k, same in in_use.items() if same == letter and k != key), ""):
            yield Flaw(
                ("symbols", key),
                Message("'{other}' has this letter too; change one of the two", other=other),
            )
