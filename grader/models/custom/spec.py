"""The keys of an exercise whose algorithm is written in the spec."""

import keyword
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import AfterValidator, Field

from grader.engine.expressions import KeyPath
from grader.engine.ranking import Ties
from grader.errors import Message, quoted, suggestion
from grader.formats import Language
from grader.models.custom.limits import LONGEST_NAME, MAX_DIMENSIONS, USUAL_MOST_TURNS
from grader.models.custom.names import letter_of, starred
from grader.models.fields import (
    Name,
    NestedNumbers,
    Salvaged,
    Section,
    Vector,
    intact,
    listing,
    read_number,
    requiring,
)
from grader.models.parts.rounds import Rounds
from grader.models.spec import Flaw, Spec

if TYPE_CHECKING:
    from grader.models.custom.picture import Drawing

MAX_WRONG_RULES = 20


def _numbers(value: object, depth: int = 0) -> Any:
    """One number, or lists of them in which all rows are equally long."""
    if not isinstance(value, list):
        return read_number(value)
    if depth == MAX_DIMENSIONS:
        raise ValueError(Message("lists may be nested at most {most} deep", most=MAX_DIMENSIONS))
    if not value:
        raise ValueError(Message("a list is empty; give at least one number"))
    rows = [_numbers(row, depth + 1) for row in value]
    for number, row in enumerate(rows, 1):
        if shape_of(row) != shape_of(rows[0]):
            raise ValueError(
                Message(
                    "item {number} differs in length from item 1; make all rows alike",
                    number=number,
                )
            )
    return rows


def shape_of(numbers: Any) -> tuple[int, ...]:
    return (len(numbers), *shape_of(numbers[0])) if isinstance(numbers, list) else ()


def _identifier(name: str) -> str:
    """Python reads look-alikes, such as µ and μ, as one letter."""
    if keyword.iskeyword(name):
        raise ValueError(
            Message(
                "{name} is a reserved word; use another name, such as lam for lambda", name=name
            )
        )
    if not name.isidentifier() or len(name) > LONGEST_NAME:
        raise ValueError(
            Message(
                "write a name of up to {most} letters, digits and _, such as w0", most=LONGEST_NAME
            )
        )
    return unicodedata.normalize("NFKC", name)


Numbers = Annotated[Any, NestedNumbers(_numbers, depth=MAX_DIMENSIONS)]
Identifier = Annotated[str, AfterValidator(_identifier)]
Code = Annotated[
    str,
    requiring(
        lambda code: bool(re.fullmatch(r"\w[\w-]{0,39}", code)),
        Message("write a short code without spaces, such as rate_left_out"),
    ),
]
Labels = Annotated[
    list[Name],
    listing(2, 100, Message("labels")),
    requiring(
        lambda own: len({n.casefold() for n in own}) == len(own), Message("give each label once")
    ),
]


class Wrong(Section):
    says: Annotated[
        str,
        AfterValidator(lambda text: " ".join(text.split()).removesuffix(".")),
        requiring(
            lambda text: 0 < len(text) <= 300, Message("say in one sentence what went wrong")
        ),
    ]
    """What the feedback tells the student, as in `the learning rate was left out`."""
    instead: str
    """The mistaken assignments. Each replaces the algorithm's assignments to the same name."""


class Picture(Section):
    points: Identifier
    """The name of a matrix with two columns."""
    classes: Identifier | None = None
    """The name of a vector with each point's class or cluster."""
    centres: Identifier | None = None
    """The name of a matrix with two columns, whose rows are drawn as crosses."""
    weights: Identifier | None = None
    """The name of a vector of two, for the line w·x + b = 0."""
    bias: Identifier | None = None
    """The name of that line's b."""


@lru_cache(maxsize=16)
def _starred_letters(algorithm: str, givens: tuple[str, ...]) -> dict[str, str]:
    """A helping value such as _e is printed as e, or as e* where there is an e too."""
    names = {*givens, *re.findall(r"[^\W\d]\w*", re.sub("#.*", "", algorithm))}
    hidden = (name for name in names if name[0] == "_" and name.lstrip("_") in names)
    return {name: starred(letter_of(name)) for name in hidden}


class CustomSpec(Spec):
    given: dict[Identifier, Annotated[Numbers, Salvaged]]
    """The numbers that the algorithm starts from, by name. Each is one number, a vector such as
    `[1, 2]`, or a matrix such as `[[1, 2], [3, 4]]`."""
    algorithm: str
    """The calculation, in a subset of Python with numpy's meaning."""
    wrong: Annotated[
        dict[Code, Annotated[Wrong, Salvaged]], listing(0, MAX_WRONG_RULES, Message("wrong rules"))
    ] = Field(default_factory=dict)
    """Wrong rules that you expect, each under its code."""
    labels: dict[Identifier, Labels] = Field(default_factory=dict)
    """Words for the positions that `argmin` or `argmax` assigns to a name, as in
    `{k: [cat, dog]}`. Without them, a position is written from 1."""
    ties: Ties = "first"
    """Which of equal entries `argmin` and `argmax` take."""
    max_rounds: Rounds = USUAL_MOST_TURNS
    """How often a `while` may turn."""
    settings: dict[Identifier, Annotated[list[Name], listing(1, 20, Message("words"))]] = Field(
        default_factory=dict
    )
    """Conventions that the algorithm tests, each with the words that it may take, as in
    `{divisor: [n-1, n]}`. The first word is in force, unless a spec that names this file as its
    model chooses another."""
    needs: list[str] = Field(default_factory=list)
    """The givens that a spec must supply if it names this file as its model. For the others, the
    numbers in this file are the defaults."""
    picture: Picture | None = None
    """What the solution draws. By default it draws nothing."""
    usual_ranges: dict[str, Annotated[Vector, listing(2, 2, Message("numbers"))]] = Field(
        default_factory=dict
    )
    """The `ranges` for variants that get a seed but no ranges, as from an exam or from a spec that
    names this file as its model."""
    translations: dict[Language, dict[str, str]] = Field(default_factory=dict)
    """Your captions and `says` in other languages, as in `{pl: {weighted sum: suma}}`."""

    @property
    def letters(self) -> Mapping[str, str]:
        return _starred_letters(self.algorithm, tuple(self.given)) | self.symbols

    @property
    def has_tested_rules(self) -> bool:
        """Whether its wrong rules are known to run, so that loading need not try each."""
        return False

    @property
    def told_settings(self) -> Mapping[str, Sequence[str]]:
        """Those that a closed book prints, since it has no algorithm to show them."""
        return self.settings

    def path_of(self, name: str) -> KeyPath:
        """Where a given stands in the spec."""
        return "given", name

    def drawing(self) -> "Drawing | None":
        from grader.models.custom.picture import Drawing, plane

        return Drawing(partial(plane, self.picture)) if self.picture else None

    def translated(self, words: str, language: str) -> str:
        by_language: Mapping[Any, Mapping[str, str]] = self.translations
        return by_language.get(language, {}).get(words, words)

    def flaws(self) -> Iterator[Flaw]:
        yield from self.either("decimals", "significant")
        if intact(self.given, self.needs, self.settings, self.usual_ranges):
            for name in self.usual_ranges.keys() - self.given.keys():
                yield Flaw(("usual_ranges", name), self._no_given(name))
            for index, name in enumerate(self.needs):
                if name not in self.given:
                    yield Flaw(("needs", index), self._no_given(name))
            for name in self.settings.keys() & self.given.keys():
                yield Flaw(
                    ("settings", name), Message("a given has this name too; change one of the two")
                )
        if self.variants is None or not intact(self.variants, self.given):
            return
        if not (self.variants.ranges or self.usual_ranges):
            first = next(iter(self.given), "x")
            yield Flaw(
                ("variants",),
                Message(
                    "nothing would vary; "
                    "name the givens that may change, as in ranges: {{first}: [-3, 3]}",
                    first=first,
                ),
            )
        for name in self.variants.ranges.keys() - self.given.keys():
            yield Flaw(("variants", "ranges", name), self._no_given(name))

    def _no_given(self, name: str) -> str:
        return Message(
            "there is no given {name}; {remedy}",
            name=quoted(name),
            remedy=suggestion(name, self.given),
        )
