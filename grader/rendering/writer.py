"""Turns messages, mathematics and users' text into one format and language."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from grader.catalogue import catalogue
from grader.engine.decisions import NO, NONE, REJECT, YES
from grader.engine.expressions import Symbol, Value
from grader.engine.numbers import Number
from grader.engine.prose import OWN_WORDS, Capitalised, Formula, Shown, Text
from grader.formats import has_decimal_comma
from grader.rendering.notations import Markdown, MathML, PlainText, Typst
from grader.rendering.typesetting import Typesetter
from grader.specs.exercise import Exercise

NOTATIONS = {"text": PlainText(), "md": Markdown(), "html": MathML(), "pdf": Typst()}
LABELS = {YES: Text("yes"), NO: Text("no"), NONE: Text("none"), REJECT: Text("reject")}

# What a document repeats. An int, such as a coordinate, must not pass for the Number it equals.
_RECURRING = frozenset((str, Number, Symbol, Text, Shown))
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Writer:
    """All that reaches a document passes through `write`, and only Markup passes unescaped."""

    def __init__(
        self,
        exercise: Exercise,
        format: str,
        language: str,
        notation: PlainText | None = None,
        *,
        decimal_comma: bool | None = None,
    ) -> None:
        self.exercise = exercise
        self.spec = spec = exercise.spec
        self.format = format
        self.language = language
        self.notation = notation or NOTATIONS[format]
        self.decimal_comma = has_decimal_comma(language) if decimal_comma is None else decimal_comma
        # Plain text has only a label for a figure. A workbook takes each from here, to show it.
        self.figures_named: list[tuple[str, Any]] = []
        self._written: dict[object, str] = {}
        self._catalogue = catalogue(language, exercise.model)
        letters = {**self._catalogue.letters, **spec.letters}
        self.typesetter = Typesetter(
            self.notation,
            exercise.precision,
            letters,
            decimal_comma=self.decimal_comma,
            words=self._catalogue.wording,
            gathers_terms=exercise.model.gathers_terms,
        )

    def write(self, item: object) -> Markup:
        return item if type(item) is Markup else Markup(self.markup(item))

    def markup(self, item: object) -> str:
        """As `write`, for a place where nothing will escape it again."""
        if type(item) is Markup:
            return item
        if type(item) is int:
            return self.notation.escape(str(item))
        if type(item) not in _RECURRING:
            return self._markup(item)
        if (markup := self._written.get(item)) is None:
            markup = self._written[item] = self._markup(item)
        return markup

    def plain(self) -> "Writer":
        return Writer(self.exercise, "text", self.language, decimal_comma=self.decimal_comma)

    def for_svg(self) -> "Writer":
        return Writer(self.exercise, "html", self.language, decimal_comma=self.decimal_comma)

    def _markup(self, item: object) -> str:
        if isinstance(item, str):
            return item if type(item) is Markup else self.notation.users_text(item)
        if isinstance(item, Text):
            return self._message(item)
        if isinstance(item, Number):
            return self.typesetter.exactly(item)
        if isinstance(item, (Symbol, Formula)):
            return self._formula(item.parts if isinstance(item, Formula) else [item])
        if isinstance(item, Shown):
            return self._shown(item.value)
        if isinstance(item, (list, tuple)):
            return ("; " if self.decimal_comma else ", ").join(map(self._markup, item))
        return "" if item is None else self._markup(str(item))

    def _message(self, text: Text) -> str:
        if text.message == OWN_WORDS:
            return self._own_words(text)
        wording = self._catalogue.wording(text)
        if type(text) is Capitalised:
            wording = wording[0].upper() + wording[1:]
        pieces = list(_taken_apart(wording, self.notation))
        for index in range(1, len(pieces), 2):
            pieces[index] = self._markup(text.arguments[pieces[index]])
        return "".join(pieces)

    def _own_words(self, text: Text) -> str:
        """They keep a small first letter if they begin with a symbol, as "z-score" does."""
        own = str(text.arguments["words"])
        words = self.spec.translated(own, self.language) or self._catalogue.wording(Text(own))
        if type(text) is Capitalised and words[1:2].islower():
            words = words[0].upper() + words[1:]
        return self.notation.users_text(words)

    def _shown(self, value: Value) -> str:
        if isinstance(value, str):
            is_negative = value[:1] == "-" and value[1:].isdecimal()  # such as the class -1
            return self._markup(LABELS.get(value, f"−{value[1:]}" if is_negative else value))
        if not isinstance(value, tuple):
            return self.typesetter.as_asked(value)
        entries = self._markup([Shown(entry) for entry in value])
        is_set = all(isinstance(entry, str) for entry in value)
        return (f"{{{entries}}}" if value else "∅") if is_set else f"({entries})"

    def _formula(self, parts: Sequence[object]) -> str:
        piece, number = self.typesetter.piece, self.notation.number
        return self.notation.line(["".join([piece(p) or number(self._markup(p)) for p in parts])])


@lru_cache(maxsize=4096)
def _taken_apart(wording: str, notation: PlainText) -> Sequence[str]:
    """A message's escaped words and the names of its places, in turn."""
    pieces = _PLACEHOLDER.split(wording)
    pieces[::2] = map(notation.escape, pieces[::2])
    return tuple(pieces)
