"""Turns messages, mathematics and users' text into one format and language."""

import re
from collections.abc import Sequence

from markupsafe import Markup

from grader.engine.decisions import NO, NONE, YES
from grader.engine.expressions import Expr, Symbol
from grader.engine.numbers import Number
from grader.engine.prose import Formula, Shown, Text
from grader.formats import has_decimal_comma
from grader.models.spec import Spec
from grader.rendering.catalogue import catalogue
from grader.rendering.notations import Markdown, MathML, PlainText
from grader.rendering.typesetting import Typesetter

NOTATIONS = {"text": PlainText(), "md": Markdown(), "html": MathML()}
LABELS = {YES: Text("yes"), NO: Text("no"), NONE: Text("none")}

# What a document repeats again and again.
_RECURRING = frozenset((str, int, Number, Symbol, Text, Shown))
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
# Line breaks, terminal escapes and direction overrides have no place in a user's one line.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Capitalised(Text):
    """A caption, where it opens a sentence or heads a column."""

    __slots__ = ()

    def __init__(self, text: Text) -> None:
        super().__init__(text.message, **text.arguments)


class Writer:
    """All that reaches a document passes through `write`, and only Markup passes unescaped."""

    def __init__(self, spec: Spec, format: str, language: str) -> None:
        self.spec = spec
        self.format = format
        self.language = language
        self.notation = NOTATIONS[format]
        self.decimal_comma = has_decimal_comma(language)
        self._written: dict[object, Markup] = {}
        self._catalogue = catalogue(language)
        letters = {**self._catalogue.letters, **spec.letters}
        self.typesetter = Typesetter(
            self.notation, spec.precision, letters, decimal_comma=self.decimal_comma
        )

    def write(self, item: object) -> Markup:
        if type(item) is Markup:
            return item
        if type(item) not in _RECURRING:
            return Markup(self._markup(item))
        if (markup := self._written.get(item)) is None:
            markup = self._written[item] = Markup(self._markup(item))
        return markup

    def plain(self) -> "Writer":
        return Writer(self.spec, "text", self.language)

    def _markup(self, item: object) -> str:
        if isinstance(item, str):
            return item if type(item) is Markup else self.notation.escape(_CONTROLS.sub(" ", item))
        if isinstance(item, Text):
            return self._message(item)
        if isinstance(item, Number):
            return self.typesetter.exactly(item)
        if isinstance(item, Symbol | Formula):
            return self._formula(item.parts if isinstance(item, Formula) else [item])
        if isinstance(item, Shown):
            return self._shown(item)
        if isinstance(item, list | tuple):
            return ("; " if self.decimal_comma else ", ").join(map(self._markup, item))
        return "" if item is None else self._markup(str(item))

    def _message(self, text: Text) -> str:
        wording = self._catalogue.wording(text)
        if type(text) is Capitalised:
            wording = wording[0].upper() + wording[1:]
        pieces = _PLACEHOLDER.split(wording)
        pieces[::2] = map(self.notation.escape, pieces[::2])
        pieces[1::2] = [self._markup(text.arguments[name]) for name in pieces[1::2]]
        return "".join(pieces)

    def _shown(self, shown: Shown) -> str:
        value = shown.value
        if isinstance(value, tuple):
            return f"({self._markup([Shown(entry) for entry in value])})"
        if isinstance(value, str):
            return self._markup(LABELS.get(value, value))
        return self.typesetter.as_asked(value)

    def _formula(self, parts: Sequence[Expr | Symbol | Number | str]) -> str:
        notation, typesetter = self.notation, self.typesetter
        pieces = [""]
        for part in parts:
            if isinstance(part, Expr):
                first, *rest = typesetter.terms(part)
                pieces[-1] += first
                pieces += rest
            elif isinstance(part, Symbol):
                pieces[-1] += typesetter.symbol(part)
            elif isinstance(part, str):
                pieces[-1] += notation.prefix(part) if part == "∑" else notation.infix(part)
            else:
                pieces[-1] += notation.number(typesetter.exactly(part))
        return notation.line(pieces)
